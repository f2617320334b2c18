#pragma once

#include "bsp_to_glb/scene/editor/brush_models.hpp"
#include "bsp_to_glb/scene/quake/texture_library.hpp"

namespace bsp_to_glb::scene {

/// The level of a .map. It points into `map`.
Level buildMapLevel(const editor::EditorMap& map, const QuakeSetting& setting,
                    const SceneOptions& options, const BrushSetting& brushes);

}  // namespace bsp_to_glb::scene
