#pragma once

#include "bsp_to_glb/image/image.hpp"

namespace bsp_to_glb {

constexpr std::uint32_t kLongestWebpSide = 16383;
/// From 0 to 100.
constexpr float kWebpQuality = 80;
constexpr float kFineWebpQuality = 95;

/// Colour is stored with loss, and alpha, if it is kept, without.
Bytes encodeWebp(const Image& image, bool keepAlpha, float quality = kWebpQuality);

}  // namespace bsp_to_glb
