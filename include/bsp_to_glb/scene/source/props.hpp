#pragma once

#include "bsp_to_glb/assets/model_loader.hpp"
#include "bsp_to_glb/scene/source/entity_rules.hpp"

namespace bsp_to_glb::scene::source {

/// A model to put into a level. Its part's `source.modelPath` names it.
struct Placement {
  Part part;
  std::int32_t skin = 0;
  std::int32_t body = 0;
  std::string_view sequence;
  Tint tint;
  /// Makes the model's light; see `PlacedModel::light`.
  std::function<mdl::VertexLight(const assets::PosedModel&, const Transform&)> light;
};

/// Every entity that the game draws a model for, unlit.
std::vector<Placement> placeModelEntities(const EntityList& entities, const EntityRules& rules);

/// Adds a part for each. One whose model is missing stays an empty node.
void addPlacements(Level& level, std::vector<Placement> placements,
                   const assets::ModelLoader& loader, Looks& looks, const SceneOptions& options,
                   ThreadPool& pool);

}  // namespace bsp_to_glb::scene::source
