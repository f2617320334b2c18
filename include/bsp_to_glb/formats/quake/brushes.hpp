#pragma once

#include "bsp_to_glb/formats/quake/bsp.hpp"

namespace bsp_to_glb::quake {

/// Solid, window and player clip.
constexpr std::uint32_t kContentsStoppingPlayers = 0x10003;

struct Brush {
  std::size_t index = 0;
  std::uint32_t contents = 0;
  std::vector<Plane> sides;
};

/// The brushes of each model. Only Quake II keeps them, so the map must be of that family.
std::vector<std::vector<Brush>> readBrushes(const Bsp& bsp);

}  // namespace bsp_to_glb::quake
