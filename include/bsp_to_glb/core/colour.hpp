#pragma once

#include <algorithm>
#include <array>

#include <glm/gtc/type_precision.hpp>

#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb {

using Rgba8 = glm::u8vec4;

/// The sRGB transfer function, IEC 61966-2-1.
inline float srgbToLinear(float encoded) {
  return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

inline Vec3 srgbToLinear(const Vec3& encoded) {
  return {srgbToLinear(encoded.r), srgbToLinear(encoded.g), srgbToLinear(encoded.b)};
}

/// The same for a byte, through a table.
inline float decodedSrgb(std::uint8_t byte) {
  static const std::array<float, 256> table = [] {
    std::array<float, 256> values{};
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = srgbToLinear(static_cast<float>(i) / 255);
    return values;
  }();
  return table[byte];
}

inline float linearToSrgb(float linear) {
  return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

/// Clamps to 0 to 1. A NaN gives 0.
inline float saturate(float value) {
  return value > 0 ? std::min(value, 1.0F) : 0;
}

inline Vec3 saturate(const Vec3& value) {
  return {saturate(value.x), saturate(value.y), saturate(value.z)};
}

inline std::uint8_t toByte(float fraction) {
  return static_cast<std::uint8_t>(std::lrint(saturate(fraction) * 255));
}

/// An opaque pixel.
inline Rgba8 toSrgbPixel(const Vec3& linear) {
  return {toByte(linearToSrgb(linear.r)), toByte(linearToSrgb(linear.g)),
          toByte(linearToSrgb(linear.b)), 255};
}

/// Rec. 709 weights.
inline float luminance(const Vec3& colour) {
  return glm::dot(colour, Vec3(0.2126F, 0.7152F, 0.0722F));
}

inline float brightestChannel(const Vec3& colour) {
  return std::max({colour.r, colour.g, colour.b});
}

}  // namespace bsp_to_glb
