#pragma once

#include <functional>

#include "bsp_to_glb/formats/editor/editor_map.hpp"
#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::importers::source {

/// Finds the 3D skybox of a map that has no areas yet: the room of sky brushes around its
/// `sky_camera`. Gives what the level has there to the group `Skybox`, or drops it unless `keep`.
void separateSkybox(level::Level& level, const editor::EditorMap& map,
                    const std::function<bool(const editor::Side&)>& isSky, bool keep);

}  // namespace bsp_to_glb::importers::source
