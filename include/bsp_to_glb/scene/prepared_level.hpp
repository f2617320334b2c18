#pragma once

#include <optional>
#include <vector>

#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/level/level.hpp"
#include "bsp_to_glb/scene/posed_models.hpp"
#include "bsp_to_glb/scene/scene_options.hpp"

namespace bsp_to_glb::scene {

/// One of a level's surfaces, with the mesh that this scene draws for it.
struct PreparedSurface {
  const level::Surface* stored = nullptr;
  /// A smoothed or subdivided copy of the stored mesh.
  std::optional<geometry::Mesh> edited;

  const geometry::Mesh& mesh() const { return edited ? *edited : stored->mesh; }
};

/// What one scene takes from a level, posed and exposed. The level itself stays as it is.
struct PreparedLevel {
  const level::Level& level;
  Presentation presentation;
  /// As in `SceneOptions`.
  bool shading = false;
  /// The level's indices of the nodes that are kept, ascending.
  std::vector<std::size_t> nodes;
  std::vector<const level::Light*> lights;
  std::vector<PreparedSurface> surfaces;
  PosedModels models;
  /// Each of the level's lightmaps as it is when the map starts, exposed.
  std::vector<lighting::LightGrid> lightmaps;
};

PreparedLevel prepare(const level::Level& level, const SceneOptions& options, ThreadPool& pool);

}  // namespace bsp_to_glb::scene
