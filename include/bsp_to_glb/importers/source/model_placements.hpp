#pragma once

#include "bsp_to_glb/assets/model_loader.hpp"
#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/game/source_rules.hpp"
#include "bsp_to_glb/importers/input.hpp"
#include "bsp_to_glb/importers/source/materials.hpp"

namespace bsp_to_glb::importers::source {

/// A model to put into a level. Its node's `source.modelPath` names it.
struct ModelPlacement {
  /// Measures the model's light. `bounds` are the world's box around the posed model.
  using MeasureLight = std::function<level::ModelLight(
      const assets::LoadedModel& model, const Transform& transform, const Box& bounds)>;

  level::Node node;
  std::int32_t skin = 0;
  std::int32_t body = 0;
  std::string_view sequence;
  /// Whether it plays that sequence over and over.
  bool plays = false;
  game::PropSolidity solidity = game::PropSolidity::None;
  level::Tint tint;
  /// What the map's logic may ask of it.
  std::set<std::string> laterSequences;
  bool changesSkin = false;
  MeasureLight light;
  /// If set, it replaces `light` on a model whose shading has a normal map or highlights.
  MeasureLight perPixelLight;
};

/// Every entity that the game draws a model for, unlit.
std::vector<ModelPlacement> placeModelEntities(const game::Rules& rules);

/// Adds a node for each placement. One whose model is missing stays an empty node.
void addPlacements(level::Level& level, std::vector<ModelPlacement> placements,
                   const assets::ModelLoader& loader, MaterialImporter& materials,
                   const ImportContext& context);

}  // namespace bsp_to_glb::importers::source
