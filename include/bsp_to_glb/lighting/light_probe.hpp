#pragma once

#include <array>
#include <vector>

#include "bsp_to_glb/lighting/emitter.hpp"

namespace bsp_to_glb::lighting {

/// The indirect light from +X, -X, +Y, -Y, +Z and -Z.
using AmbientCube = std::array<Vec3, 6>;

/// The light around one place, for things that have no lightmap. The model is that of McTaggart,
/// "Half-Life 2 / Valve Source Shading", 2004: an ambient cube, and a few direct lights.
struct LightProbe {
  AmbientCube ambient{};
  std::vector<Emitter> lights;  // the strongest of those that reach the place

  Vec3 shade(const Vec3& position, const Vec3& normal) const;
};

}  // namespace bsp_to_glb::lighting
