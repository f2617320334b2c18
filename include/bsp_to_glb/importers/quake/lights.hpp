#pragma once

#include <cmath>

#include "bsp_to_glb/game/entity_index.hpp"
#include "bsp_to_glb/level/light.hpp"

namespace bsp_to_glb::importers {

/// The light entities and the sun of a Quake, Quake II or GoldSrc map.
std::vector<level::Light> findQuakeLights(const game::EntityIndex& entities);

/// From a light sample as the game displays it to one as in a `LightGrid`.
inline float quakeLightToLinear(float displayed) {
  return std::pow(displayed, 2.2F);
}

inline Vec3 quakeLightToLinear(const Vec3& displayed) {
  const float red = quakeLightToLinear(displayed.r);
  if (displayed == Vec3(displayed.r)) return Vec3(red);
  return {red, quakeLightToLinear(displayed.g), quakeLightToLinear(displayed.b)};
}

}  // namespace bsp_to_glb::importers
