#pragma once

#include "bsp_to_glb/app/options.hpp"
#include "bsp_to_glb/assets/game_discovery.hpp"

namespace bsp_to_glb::app {

/// The game files that a run can see besides each map's own.
struct GameContent {
  assets::Mounts mounts;
  std::vector<assets::GameReport> games;
};

/// The mount plan first, then each --game. With no --game, the scene preset looks above `map`.
GameContent mountContent(const Settings& settings, const Path& map, Warnings& warnings);

}  // namespace bsp_to_glb::app
