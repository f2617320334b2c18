#pragma once

#include "bsp_to_glb/importers/quake/materials.hpp"
#include "bsp_to_glb/importers/sky_cube.hpp"
#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::importers {

/// Adds a sky of up to six images, in the order of `kSkyboxSuffixes`.
void addQuakeSkybox(const std::array<std::optional<QuakeImage>, 6>& sides, level::Level& level);
/// Adds Quake's flattened dome, with its two layers of clouds at rest. With `withShading`, a
/// renderer can also move them.
void addQuakeClouds(const QuakeImage& clouds, level::Level& level, bool withShading);

}  // namespace bsp_to_glb::importers
