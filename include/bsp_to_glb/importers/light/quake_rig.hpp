#pragma once

#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/lighting/bake/light_rig.hpp"

namespace bsp_to_glb::importers {

/// The lights of a Quake, Quake II or GoldSrc map, but for its glowing textures.
lighting::LightRig findQuakeRig(const game::Rules& rules);

/// A light entity of Quake or Quake II. One with `_surface` is copied onto that texture's faces.
lighting::Lamp quakeLampOf(const Entity& entity, const game::Rules& rules);

/// GoldSrc's "r g b brightness", in the units of its rig.
Vec3 goldSrcIntensityOf(std::string_view text);

/// A sample of 128 shows a texture as it is.
constexpr float kPerQuakeSample = 1.0F / 128;

}  // namespace bsp_to_glb::importers
