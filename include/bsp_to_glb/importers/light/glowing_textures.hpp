#pragma once

#include "bsp_to_glb/image/sampler.hpp"
#include "bsp_to_glb/importers/input.hpp"
#include "bsp_to_glb/lighting/bake/light_rig.hpp"

namespace bsp_to_glb::importers {

/// What a material reflects, as a mean.
Vec3 albedoOf(const level::Material& material, const ImageSampler& textures);

/// Adds a lamp for each patch of the textures that give light: those of a compiled map's own list
/// of lights, of lights.rad, of entities, or with Quake II's flag.
void addGlowingTextures(lighting::LightRig& rig, const level::Level& level, const Input& input,
                        const ImageSampler& textures);

}  // namespace bsp_to_glb::importers
