#pragma once

#include "bsp_to_glb/game/entity_index.hpp"
#include "bsp_to_glb/level/light.hpp"
#include "bsp_to_glb/lighting/bake/light_rig.hpp"

namespace bsp_to_glb::importers::source {

/// The lights that the compiler would make of the `light*` entities.
std::vector<level::Light> findHammerLights(const game::EntityIndex& entities);

/// The same as the light compiler sees them, with the sky's light. Compiled maps keep those
/// entities.
lighting::LightRig findHammerRig(const game::EntityIndex& entities);

/// "r g b brightness", "r g b" or one grey, as light where 1 shows a texture as it is.
Vec3 readBrightness(std::string_view text);

}  // namespace bsp_to_glb::importers::source
