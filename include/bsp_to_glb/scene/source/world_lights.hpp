#pragma once

#include "bsp_to_glb/formats/bsp/lights.hpp"
#include "bsp_to_glb/formats/bsp/map.hpp"
#include "bsp_to_glb/scene/level.hpp"

namespace bsp_to_glb::scene::source {

/// `index` goes into its name.
LevelLight translateWorldLight(const bsp::WorldLight& light, std::size_t index);

/// The lights that a map was compiled with, as glTF can have them.
std::vector<LevelLight> translateWorldLights(const bsp::Map& map, bool hdr);

}  // namespace bsp_to_glb::scene::source
