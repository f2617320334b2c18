#pragma once

#include <span>

#include "bsp_to_glb/formats/editor/editor_map.hpp"
#include "bsp_to_glb/game/rules.hpp"

namespace bsp_to_glb::importers {

/// Empty if the sides enclose nothing.
Box boundsOf(std::span<const editor::Side> sides);

/// `map` must outlive the result.
game::BrushShapes brushShapesOf(const editor::EditorMap& map);

/// Whether the brush is there only to give its entity an origin.
bool marksOrigin(const editor::EditorMap& map, const editor::Brush& brush);

}  // namespace bsp_to_glb::importers
