#pragma once

#include "bsp_to_glb/scene/model_meshes.hpp"
#include "bsp_to_glb/scene/surface_merging.hpp"

namespace bsp_to_glb::scene {

/// Gives a scene its layers, nodes, meshes, camera and lights.
void arrange(Scene& scene, const Level& level, const Presentation& presentation,
             std::vector<MergedRegion> regions, ModelMeshes models);

}  // namespace bsp_to_glb::scene
