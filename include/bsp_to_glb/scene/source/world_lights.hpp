#pragma once

#include "bsp_to_glb/formats/bsp/map.hpp"
#include "bsp_to_glb/scene/level.hpp"

namespace bsp_to_glb::scene::source {

/// The lights that a map was compiled with, as glTF can have them.
std::vector<LevelLight> translateWorldLights(const bsp::Map& map, bool hdr);

}  // namespace bsp_to_glb::scene::source
