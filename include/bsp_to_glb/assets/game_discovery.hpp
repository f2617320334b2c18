#pragma once

#include "bsp_to_glb/assets/mounts.hpp"
#include "bsp_to_glb/core/warnings.hpp"

namespace bsp_to_glb::assets {

struct GameReport {
  /// The `game` key of gameinfo.txt, or empty.
  std::string title;
  /// In search order, without those that were mounted before.
  std::vector<Path> mounted;
  /// Search paths that lead nowhere, as the game's files write them. Whole installs have a few,
  /// such as the archives of other languages.
  std::vector<std::string> missing;
  /// Whether it is a folder with nothing that a Source map could use, such as tf/maps.
  bool looksEmpty = false;
};

/// Appends what `--game` names: a gameinfo.txt or its folder, the install folder of one game, a
/// folder of content, or an archive. The mounts get the ids "game-1", "game-2" and so on. A fault
/// in `game` itself is an error; an archive found inside it that cannot be opened is a warning.
GameReport mountGame(const Path& game, Mounts& mounts, Warnings& warnings);

}  // namespace bsp_to_glb::assets
