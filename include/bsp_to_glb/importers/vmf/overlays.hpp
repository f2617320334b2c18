#pragma once

#include "bsp_to_glb/importers/editor/brush_models.hpp"
#include "bsp_to_glb/importers/source/materials.hpp"

namespace bsp_to_glb::importers::source {

/// Projects each `info_overlay` onto what is drawn of the sides that it lists.
void addHammerOverlays(level::Level& level, const editor::EditorMap& map, const DrawnSides& sides,
                       MaterialImporter& materials);

/// Lays each `infodecal` that is there when the map starts on the level's surfaces.
void addHammerDecals(level::Level& level, const EntityList& entities, MaterialImporter& materials);

}  // namespace bsp_to_glb::importers::source
