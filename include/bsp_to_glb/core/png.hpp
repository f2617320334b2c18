#pragma once

#include "bsp_to_glb/core/image.hpp"

namespace bsp_to_glb {

/// What each byte is stored relative to. The values are PNG's filter types.
enum class PngFilter : std::uint8_t {
  None = 0,   // best for decoded DXT blocks, whose pixels repeat exactly
  Up = 2,     // the fastest for smooth images
  Paeth = 4,  // the smallest for smooth images
};

enum class PngChannels : std::uint8_t { Rgb = 3, Rgba = 4 };

/// An 8-bit PNG. Safe to call from several threads, each with its own filter.
Bytes encodePng(const Image& image, PngFilter filter, PngChannels channels = PngChannels::Rgba);

}  // namespace bsp_to_glb
