#pragma once

#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::importers::source {

/// Whether the game projects an iris onto an eye of this material. A missing one counts too.
bool projectsIris(const level::Material& material);

/// A copy of such a material, for a mesh whose texture coordinates are those of its iris. It shows
/// the iris on the white of the eye, or a plain pupil if the iris texture is missing.
level::Material withIris(level::Material material, ImageLibrary& images);

}  // namespace bsp_to_glb::importers::source
