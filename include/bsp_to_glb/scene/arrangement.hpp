#pragma once

#include "bsp_to_glb/scene/model_meshes.hpp"
#include "bsp_to_glb/scene/surface_merging.hpp"

namespace bsp_to_glb::scene {

/// Gives a scene its roots, nodes, meshes, camera and lights.
void arrange(Scene& scene, const PreparedLevel& prepared, std::vector<MergedRegion> regions,
             ModelMeshes models);

}  // namespace bsp_to_glb::scene
