#pragma once

#include "bsp_to_glb/core/math.hpp"
#include "bsp_to_glb/image/image.hpp"

namespace bsp_to_glb::test {

/// The values are the file's format numbers.
enum class VtfPixels : std::int32_t { Rgba8888 = 0, Bgr888 = 3, Dxt1 = 13, Dxt5 = 15 };

constexpr std::uint32_t kVtfClamp = 0x4 | 0x8;
constexpr std::uint32_t kVtfNormalMap = 0x80;

struct VtfOptions {
  VtfPixels pixels = VtfPixels::Rgba8888;
  bool mips = true;
  /// The flag for 8-bit alpha is added when the image has some and the format stores it.
  std::uint32_t flags = 0;
  std::uint32_t minorVersion = 2;  // 7.1 to 7.5
};

/// A texture of one frame, with no thumbnail.
Bytes buildVtf(const Image& image, const VtfOptions& options = {});

/// Version 7.5, in BGR888 and without mips.
Bytes buildCubemapVtf(const std::array<Image, 6>& faces);

Image solidImage(std::uint32_t width, std::uint32_t height, const Rgba8& colour);

/// The mean linear colour, which the compiler copies from a texture into the map.
Vec3 reflectivityOf(const Image& image);

}  // namespace bsp_to_glb::test
