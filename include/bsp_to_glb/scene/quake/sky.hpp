#pragma once

#include "bsp_to_glb/scene/quake/looks.hpp"

namespace bsp_to_glb::scene {

constexpr std::array<std::string_view, 6> kSkyboxSuffixes{"rt", "lf", "bk", "ft", "up", "dn"};

/// Adds a sky of up to six images, in the order of `kSkyboxSuffixes`.
void addQuakeSkybox(const std::array<std::optional<QuakeImage>, 6>& sides, Level& level);
/// Adds Quake's flattened dome, with its two layers of clouds at rest.
void addQuakeClouds(const QuakeImage& clouds, Level& level);

}  // namespace bsp_to_glb::scene
