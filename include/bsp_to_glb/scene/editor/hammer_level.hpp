#pragma once

#include "bsp_to_glb/assets/model_loader.hpp"
#include "bsp_to_glb/scene/editor/brush_models.hpp"
#include "bsp_to_glb/scene/source/looks.hpp"

namespace bsp_to_glb::scene {

/// The level of a .vmf. It points into `map`, `resolver` and `models`.
Level buildHammerLevel(const editor::EditorMap& map, const assets::MaterialResolver& resolver,
                       const assets::ModelLoader& models, const SceneOptions& options,
                       const BrushSetting& setting);

// Steps of `buildHammerLevel`.

void addHammerOverlays(Level& level, const editor::EditorMap& map, const DrawnSides& sides,
                       source::Looks& looks);
/// The lights that the compiler would make of the `light*` entities.
std::vector<LevelLight> findHammerLights(const EntityList& entities);

}  // namespace bsp_to_glb::scene
