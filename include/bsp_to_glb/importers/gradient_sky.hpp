#pragma once

#include "bsp_to_glb/core/warnings.hpp"
#include "bsp_to_glb/formats/entities/entities.hpp"
#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::importers {

/// Stands in for a sky whose pictures are missing, in the colours of the map's light.
void addGradientSky(level::Level& level, const EntityList& entities, Warnings& warnings);

}  // namespace bsp_to_glb::importers
