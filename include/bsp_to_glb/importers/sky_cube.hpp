#pragma once

#include <array>
#include <string_view>

#include "bsp_to_glb/geometry/mesh.hpp"

namespace bsp_to_glb::importers {

/// How the names of a skybox's images end, in Source and in Quake.
constexpr std::array<std::string_view, 6> kSkyboxSuffixes{"rt", "lf", "bk", "ft", "up", "dn"};

/// That side of the cube from -1 to 1, facing inward, as a grid of `cells` by `cells`.
geometry::Mesh meshSkySide(std::size_t index, std::uint32_t cells = 1);

}  // namespace bsp_to_glb::importers
