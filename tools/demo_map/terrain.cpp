#include <algorithm>

#include "level.hpp"
#include "noise.hpp"

namespace bsp_to_glb::demo {
namespace {

/// Negative on the paths: a ring around the fountain, and a walk from it to each side.
float beyondPath(const Vec2& place) {
  const float walk = std::min(std::abs(place.x) - 34, std::abs(place.y) - 22);
  return std::min(walk, glm::length(place) - 118);
}

void addPatch(Level& level, const Vec2& corner, const Vec2& size) {
  constexpr int kPower = 4;
  constexpr int kCells = 1 << kPower;
  test::MapDisplacement grid{.power = kPower};
  for (int row = 0; row <= kCells; ++row) {
    for (int column = 0; column <= kCells; ++column) {
      const Vec2 place = corner + size * Vec2(column, row) / static_cast<float>(kCells);
      const float ragged = beyondPath(place) + (noise(place / 720.0F, {24, 24}, 3) - 0.5F) * 10;
      grid.offsets.emplace_back(0, 0, groundHeight(place));
      grid.alphas.push_back(std::round(255 * (1 - glm::smoothstep(-6.0F, 10.0F, ragged))));
    }
  }
  const Box flat{Vec3(corner, 0), Vec3(corner + size, 0)};
  const test::MapSurface lawn{.material = "demo/lawn", .texelSize = 0.5F, .luxelSize = 4};
  level.map.displace(level.map.addPolygon(test::boxSide(flat, 4), lawn), std::move(grid));
}

}  // namespace

float groundHeight(const Vec2& place) {
  const Vec2 toWall = kGardenReach - glm::abs(place);
  const float toPool = glm::distance(place, glm::clamp(place, Vec2(kPool.min), Vec2(kPool.max)));
  const float freedom = glm::smoothstep(0.0F, 90.0F, beyondPath(place)) *
                        glm::smoothstep(30.0F, 90.0F, toPool) *
                        glm::smoothstep(0.0F, 70.0F, std::min(toWall.x, toWall.y));
  return std::round(freedom * (2 + 24 * noise(place / 720.0F, {6, 6}, 2)) * 8) / 8;
}

void addTerrain(Level& level) {
  constexpr int kPatches = 3;  // on each axis
  const Vec2 size = kGardenReach * 2.0F / static_cast<float>(kPatches);
  for (int row = 0; row < kPatches; ++row) {
    for (int column = 0; column < kPatches; ++column) {
      addPatch(level, size * Vec2(column, row) - kGardenReach, size);
    }
  }
}

}  // namespace bsp_to_glb::demo
