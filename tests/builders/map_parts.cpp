#include "builders/map_parts.hpp"

#include <algorithm>

namespace bsp_to_glb::test {
namespace {

Vec3 gridVertex(const MapFace& face, const MapDisplacement& grid, int column, int row) {
  const int cells = 1 << grid.power;
  const auto corner = [&](std::size_t k) { return face.corners.at((grid.startCorner + k) % 4); };
  const Vec2 along = Vec2(column, row) / static_cast<float>(cells);
  const Vec3 flat = glm::mix(glm::mix(corner(0), corner(1), along.y),
                             glm::mix(corner(3), corner(2), along.y), along.x);
  const std::size_t index = row * (cells + 1) + column;
  return index < grid.offsets.size() ? flat + grid.offsets[index] : flat;
}

}  // namespace

Vec3 MapFace::displacedPoint(const Vec2& along) const {
  const MapDisplacement& grid = displacement.value();
  const int cells = 1 << grid.power;
  const Vec2 place = glm::clamp(along, 0.0F, 1.0F) * static_cast<float>(cells);
  const glm::ivec2 cell = glm::min(glm::ivec2(place), cells - 1);
  // The diagonals alternate. Mirroring the odd cells makes each run from (0, 0) to (1, 1).
  const bool odd = (cell.x + cell.y) % 2 == 1;
  const auto at = [&](int x, int y) {
    return gridVertex(*this, grid, cell.x + (odd ? 1 - x : x), cell.y + y);
  };
  Vec2 inside = place - Vec2(cell);
  if (odd) inside.x = 1 - inside.x;
  const float low = std::min(inside.x, inside.y);
  const float high = std::max(inside.x, inside.y);
  const Vec3 side = inside.x > inside.y ? at(1, 0) : at(0, 1);
  return at(0, 0) * (1 - high) + side * (high - low) + at(1, 1) * low;
}

Vec3 MapFace::luxelPosition(const Vec2& luxel) const {
  if (displacement) return displacedPoint(luxel / Vec2(lightmapSize));
  // The point where three planes meet: the face's, and one for each lightmap axis.
  const Vec3 s(texinfo.lightmapAxes[0]);
  const Vec3 t(texinfo.lightmapAxes[1]);
  const Vec2 at =
      luxel + Vec2(lightmapMins) - Vec2(texinfo.lightmapAxes[0].w, texinfo.lightmapAxes[1].w);
  return (at.x * glm::cross(t, plane.normal) + at.y * glm::cross(plane.normal, s) +
          plane.distance * glm::cross(s, t)) /
         glm::dot(s, glm::cross(t, plane.normal));
}

Rgba8 encodeLightSample(const Vec3& linear) {
  const float peak = std::max({linear.r, linear.g, linear.b});
  if (peak <= 0) return Rgba8(0);
  int exponent = 0;
  // A power of two takes the mantissa 255, so that it is stored exactly.
  if (std::frexp(peak, &exponent) == 0.5F) --exponent;
  const Vec3 mantissa = glm::round(glm::max(linear, 0.0F) * std::ldexp(255.0F, -exponent));
  return {mantissa, static_cast<std::uint8_t>(exponent)};
}

}  // namespace bsp_to_glb::test
