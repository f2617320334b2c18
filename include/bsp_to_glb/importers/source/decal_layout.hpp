#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "bsp_to_glb/geometry/projector.hpp"

// How the games lay overlays and decals on surfaces, in compiled maps and editors' files alike.
namespace bsp_to_glb::importers::source {

/// A decal marks every face whose plane is nearer than this, in map units.
constexpr float kDecalReach = 4;
/// An overlay's render order runs from 0 to this. Decals come after them all.
constexpr std::uint32_t kLastRenderOrder = 3;

/// A `Surface::lift` that is above terrain's second texture and all lower orders. Neighbours by
/// `index` differ by a hair, for where cut-outs overlap.
inline float liftOfOrder(std::uint32_t order, std::size_t index) {
  return 0.2F + 0.08F * static_cast<float>(order) + 0.01F * static_cast<float>(index % 8);
}

inline float overlayLift(std::uint32_t renderOrder, std::size_t index) {
  return liftOfOrder(std::min(renderOrder, kLastRenderOrder), index);
}

inline float decalLift(std::size_t index) {
  return liftOfOrder(kLastRenderOrder + 1, index);
}

/// In whole map units. `scale` is the material's `$decalscale`.
inline Vec2 decalSize(const Vec2& texels, float scale) {
  constexpr float kLargestSide = 65'536;
  return glm::clamp(glm::trunc(texels * scale), 1.0F, kLargestSide);
}

/// Projects one whole texture, of `size` map units, around `centre`.
inline geometry::Projector decalProjector(const Vec3& centre, const geometry::Basis& basis,
                                          const Vec2& size) {
  const Vec2 half = size / 2.0F;
  return geometry::Projector(
      centre, basis, {-half, Vec2(-half.x, half.y), half, Vec2(half.x, -half.y)}, {0, 1}, {0, 1});
}

}  // namespace bsp_to_glb::importers::source
