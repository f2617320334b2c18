#pragma once

#include <span>

#include "bsp_to_glb/level/light.hpp"
#include "bsp_to_glb/output/schematic/block_grid.hpp"

// What is added to a map's blocks once its walls stand.
namespace bsp_to_glb::output {

/// Puts ladders on the wall nearest to this box, from its bottom to its top.
void hangLadder(BlockGrid& grid, const Box& ladder);

void connectBars(BlockGrid& grid);

/// Puts a light block in a free cell near each lamp, but in none of `keptClear`.
void placeLights(BlockGrid& grid, std::span<const level::Light> lights,
                 std::span<const glm::ivec3> keptClear);

/// Whether a player can stand with his feet in this cell.
bool isFooting(const BlockGrid& grid, const glm::ivec3& cell);

/// The footing at or below a point, if it is no further than a short fall.
std::optional<glm::ivec3> footingBelow(const BlockGrid& grid, const Vec3& feet);

}  // namespace bsp_to_glb::output
