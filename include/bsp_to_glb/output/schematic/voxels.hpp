#pragma once

#include <map>

#include "bsp_to_glb/importers/input.hpp"
#include "bsp_to_glb/output/schematic/block_grid.hpp"
#include "bsp_to_glb/output/schematic/palette.hpp"
#include "bsp_to_glb/output/schematic/schematic_options.hpp"

namespace bsp_to_glb::output {

/// A map as blocks.
struct Voxels {
  Palette palette;
  BlockGrid grid;
  /// The least and the greatest cell of the box around all blocks.
  glm::ivec3 first{0};
  glm::ivec3 last{0};
  /// Where the feet of whoever pastes it go.
  glm::ivec3 origin{0};
  /// Of each block but air, by its code.
  std::map<std::uint16_t, std::size_t> counts;
};

/// The input must be imported with its logic, collision, environment and lights.
Voxels voxelise(const importers::Input& input, const SchematicOptions& options);

/// The blocks as coloured boxes, which a page's player can walk on. `original` gives its starts.
level::Level levelOf(const Voxels& voxels, const level::Level& original, ThreadPool& pool);

}  // namespace bsp_to_glb::output
