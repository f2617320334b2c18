#include "bsp_to_glb/output/schematic/fittings.hpp"

#include <algorithm>

#include "bsp_to_glb/core/colour.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr glm::ivec3 kOneUp(0, 0, 1);

bool takesLadder(const BlockGrid& grid, const glm::ivec3& cell, std::size_t bearing) {
  const std::size_t kind = grid.at(cell).kind();
  return (kind == Block::Air || kind == Block::Bars || kind == Block::Water) &&
         grid.at(cell + kBearings[bearing]).kind() >= Block::Bars;
}

}  // namespace

void hangLadder(BlockGrid& grid, const Box& ladder) {
  const Vec3 centre = ladder.centre();
  const int bottom = grid.cellAt(ladder.min + grid.blockSize() / 4).z;
  const int top = grid.cellAt(ladder.max - grid.blockSize() / 4).z;
  // The column and the wall that give the most rungs, and of those the nearest.
  float bestScore = 0;
  glm::ivec3 best(0);
  std::size_t wall = 0;
  for (std::size_t i = 0; i < 9 * kBearings.size(); ++i) {
    glm::ivec3 cell = grid.cellAt(centre) + glm::ivec3(i % 3, i / 3 % 3, 1) - 1;
    const std::size_t bearing = i / 9;
    const Vec3 rungs = Vec3(cell) + 0.5F + 0.45F * Vec3(kBearings[bearing]);
    float score = -0.6F * glm::distance(Vec2(rungs), Vec2(grid.inCells(centre)));
    for (cell.z = bottom; cell.z <= top; ++cell.z)
      score += takesLadder(grid, cell, bearing) ? 1.0F : 0.0F;
    if (score > bestScore) {
      bestScore = score;
      best = cell;
      wall = bearing;
    }
  }
  for (best.z = bottom; bestScore > 0 && best.z <= top; ++best.z) {
    if (!takesLadder(grid, best, wall)) continue;
    // A ladder falls off anything but a whole side.
    const Block behind = grid.at(best + kBearings[wall]);
    if (!behind.isCube()) {
      const bool isBuilding = behind.kind() >= Block::FirstBuilding;
      grid.set(best + kBearings[wall], {isBuilding ? behind.kind() : std::size_t{Block::Glass}});
    }
    grid.set(best, {Block::Ladder, wall});
  }
}

void connectBars(BlockGrid& grid) {
  for (std::size_t section = 0; section < grid.sectionCount(); ++section) {
    grid.forEachBlock(section, [&](const glm::ivec3& cell, Block block) {
      if (block.kind() != Block::Bars) return;
      std::size_t connections = 0;
      for (std::size_t i = 0; i < kBearings.size(); ++i) {
        const Block beside = grid.at(cell + kBearings[i]);
        if (beside.kind() == Block::Bars || beside.isCube()) connections |= std::size_t{1} << i;
      }
      grid.set(cell, {Block::Bars, connections});
    });
  }
}

void placeLights(BlockGrid& grid, std::span<const level::Light> lights,
                 std::span<const glm::ivec3> keptClear) {
  constexpr int kReach = 2;
  constexpr int kSide = 2 * kReach + 1;
  for (const level::Light& light : lights) {
    const float brightness = brightestChannel(light.brightness);
    if (light.hidden || light.kind == level::Light::Kind::Directional || !(brightness > 1e-3F))
      continue;
    // A level is lost in each block, so a lamp that is twice as bright gets few more.
    const auto level =
        static_cast<std::size_t>(std::clamp(16 + 1.5F * std::log2(brightness), 9.0F, 15.0F));
    const bool isSpot = light.kind == level::Light::Kind::Spot;
    const Vec3 place = light.origin + (isSpot ? light.direction * grid.blockSize() : Vec3(0));
    std::pair<float, glm::ivec3> nearest{INFINITY, {}};
    for (int i = 0; i < kSide * kSide * kSide; ++i) {
      const glm::ivec3 cell =
          grid.cellAt(place) + glm::ivec3(i % kSide, i / kSide % kSide, i / kSide / kSide) - kReach;
      const std::size_t kind = grid.at(cell).kind();
      const float distance = glm::distance(Vec3(cell) + 0.5F, grid.inCells(place));
      if ((kind == Block::Air || kind == Block::Light) && distance < nearest.first &&
          grid.holds(cell) && std::count(keptClear.begin(), keptClear.end(), cell) == 0)
        nearest = {distance, cell};
    }
    if (std::isfinite(nearest.first))
      grid.set(nearest.second, {Block::Light, std::max(level, grid.at(nearest.second).variant())});
  }
}

bool isFooting(const BlockGrid& grid, const glm::ivec3& cell) {
  return !grid.at(cell - kOneUp).isPassable() && grid.at(cell) == Block() &&
         grid.at(cell + kOneUp) == Block();
}

std::optional<glm::ivec3> footingBelow(const BlockGrid& grid, const Vec3& feet) {
  constexpr int kLongestFall = 24;
  const glm::ivec3 start = grid.cellAt(feet);
  if (!grid.at(start).isPassable() && isFooting(grid, start + kOneUp)) return start + kOneUp;
  for (int fall = 0; fall <= kLongestFall && grid.at(start - fall * kOneUp).isPassable(); ++fall) {
    if (isFooting(grid, start - fall * kOneUp)) return start - fall * kOneUp;
  }
  return std::nullopt;
}

}  // namespace bsp_to_glb::output
