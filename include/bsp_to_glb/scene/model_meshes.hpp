#pragma once

#include "bsp_to_glb/scene/coats.hpp"

namespace bsp_to_glb::scene {

struct ModelMeshes {
  /// The primitives of each distinct mesh.
  std::vector<std::vector<Primitive>> meshes;
  /// For each of the level's parts. Placements share a mesh unless each has its own light, and
  /// then they still share its geometry.
  std::vector<std::optional<std::size_t>> meshOfPart;
};

ModelMeshes buildModelMeshes(const Level& level, const Presentation& presentation, Palette& palette,
                             ThreadPool& pool);

}  // namespace bsp_to_glb::scene
