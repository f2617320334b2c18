#pragma once

#include "bsp_to_glb/formats/entities/entities.hpp"

namespace bsp_to_glb::game {

/// Linear colours for a sky whose pictures are missing.
struct SkyColours {
  Vec3 zenith;
  Vec3 horizon;
};

/// From the map's sun and ambient light. A map with neither gets a plain day.
SkyColours findSkyColours(const EntityList& entities);

}  // namespace bsp_to_glb::game
