#pragma once

#include <vector>

#include "bsp_to_glb/lighting/display_atlas.hpp"
#include "bsp_to_glb/scene/passes.hpp"
#include "bsp_to_glb/scene/prepared_level.hpp"

namespace bsp_to_glb::scene {

/// The primitives of one region of one of the level's nodes, in drawing order.
struct MergedRegion {
  std::size_t node = 0;
  std::vector<Primitive> primitives;
};

/// Merges surfaces by material, within each node and each of about `chunks` regions of the world.
/// The result is ascending by node. `atlas` is null unless the lighting mode has one.
std::vector<MergedRegion> mergeSurfaces(const PreparedLevel& prepared, std::size_t chunks,
                                        const lighting::DisplayAtlas* atlas,
                                        PassMaterials& materials, ThreadPool& pool);

}  // namespace bsp_to_glb::scene
