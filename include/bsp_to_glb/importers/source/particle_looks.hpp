#pragma once

#include "bsp_to_glb/importers/source/materials.hpp"

namespace bsp_to_glb::importers::source {

/// Finds the material, the blend and the sheet of each of the level's particle systems.
void addParticleLooks(level::Level& level, const assets::MaterialResolver& resolver,
                      const MaterialOptions& options, Warnings& warnings);

}  // namespace bsp_to_glb::importers::source
