#pragma once

#include "bsp_to_glb/lighting/display_atlas.hpp"
#include "bsp_to_glb/scene/passes.hpp"
#include "bsp_to_glb/scene/prepared_level.hpp"

namespace bsp_to_glb::scene {

/// Gives a scene the level's environment, with the materials and images that it needs. Call it when
/// all other materials are made. `atlas` is null unless the lighting mode has one.
void addEnvironment(Scene& scene, const PreparedLevel& prepared,
                    const lighting::DisplayAtlas* atlas, PassMaterials& materials,
                    ImageLibrary& images);

/// The same with only the cubemaps, for a model on its own.
void addCubemaps(Scene& scene, const level::Environment& stored, ImageLibrary& images);

}  // namespace bsp_to_glb::scene
