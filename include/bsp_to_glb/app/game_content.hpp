#pragma once

#include "bsp_to_glb/app/options.hpp"
#include "bsp_to_glb/assets/game_discovery.hpp"

namespace bsp_to_glb::app {

/// The game files that a run can see besides each map's own.
struct GameContent {
  assets::Mounts mounts;
  std::vector<assets::GameReport> games;
};

/// Each --game. With none, the scene preset looks above `map`.
std::vector<Path> gamesOf(const Settings& settings, const Path& map);

/// The mount plan first, then each of `games`.
GameContent mountGames(const Settings& settings, const std::vector<Path>& games,
                       Warnings& warnings);

/// In the scene preset, appends the archive that holds `map`, as an add-on brings its own assets.
void mountOwnArchive(const Settings& settings, const Path& map, GameContent& content,
                     Warnings& warnings);

/// All of the above, for one map.
GameContent mountContent(const Settings& settings, const Path& map, Warnings& warnings);

}  // namespace bsp_to_glb::app
