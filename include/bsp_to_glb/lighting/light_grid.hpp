#pragma once

#include <cstdint>
#include <vector>

#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb::lighting {

/// The light of one face, in any map format. It is linear, and 1 shows a texture as it is.
struct LightGrid {
  glm::uvec2 size{1};
  std::vector<Vec3> luxels;  // row by row

  const Vec3& at(std::uint32_t s, std::uint32_t t) const {
    return luxels[std::size_t{t} * size.x + s];
  }

  /// Bilinear, and clamped to the grid. Whole numbers are the centres of luxels, and a NaN is 0.
  Vec3 sample(const Vec2& luxel) const {
    // Unlike `clamp`, `max` in this order drops a NaN.
    const Vec2 inside = glm::min(glm::max(Vec2(0), luxel), Vec2(size - 1U));
    const glm::uvec2 low(inside);
    const glm::uvec2 high = glm::min(low + 1U, size - 1U);
    const Vec2 fraction = inside - Vec2(low);
    return glm::mix(glm::mix(at(low.x, low.y), at(high.x, low.y), fraction.x),
                    glm::mix(at(low.x, high.y), at(high.x, high.y), fraction.x), fraction.y);
  }
};

}  // namespace bsp_to_glb::lighting
