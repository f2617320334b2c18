#pragma once

#include "bsp_to_glb/core/colour.hpp"

namespace bsp_to_glb::lighting {

/// Light of any brightness in a byte for each channel, as the square root of x / (1 + x). Up to
/// white its steps are as fine as those of sRGB, and it reaches 127 times white.
inline Rgba8 encodeLight(const Vec3& light) {
  const Vec3 bounded = glm::min(glm::max(Vec3(0), light), Vec3(127));
  return {glm::uvec3(saturate(glm::sqrt(bounded / (bounded + 1.0F))) * 255.0F + 0.5F), 255};
}

}  // namespace bsp_to_glb::lighting
