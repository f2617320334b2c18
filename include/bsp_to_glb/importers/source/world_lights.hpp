#pragma once

#include "bsp_to_glb/formats/bsp/lights.hpp"
#include "bsp_to_glb/formats/bsp/map.hpp"
#include "bsp_to_glb/level/light.hpp"
#include "bsp_to_glb/lighting/emitter.hpp"

namespace bsp_to_glb::importers::source {

/// `light` must not be the sky's ambient light, which has no direction.
lighting::Emitter emitterOf(const bsp::WorldLight& light);

/// The nearest that a viewer's light comes to it. `index` goes into its name.
level::Light approximateLight(const lighting::Emitter& light, std::size_t index);

/// The lights that a map was compiled with.
std::vector<level::Light> translateWorldLights(const bsp::Map& map, bool hdr);

}  // namespace bsp_to_glb::importers::source
