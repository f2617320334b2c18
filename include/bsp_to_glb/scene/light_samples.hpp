#pragma once

#include "bsp_to_glb/lighting/display_atlas.hpp"
#include "bsp_to_glb/scene/prepared_level.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::scene {

/// Packs every style and direction of the level's lightmaps into one image, from which a renderer
/// can put together an atlas with the layout of `atlas`.
LightSamples packLightSamples(const PreparedLevel& prepared, const lighting::DisplayAtlas& atlas,
                              ImageLibrary& images);

}  // namespace bsp_to_glb::scene
