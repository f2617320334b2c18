#pragma once

#include "bsp_to_glb/assets/game_discovery.hpp"

namespace bsp_to_glb::assets {

/// Where a run is told to look for a game's files.
struct MountOptions {
  std::optional<Path> plan;
  std::vector<Path> games;
  /// Whether to look around the map too: for a game above it if `games` names none, and for the
  /// assets that came with it, beside it or in the archive that holds it.
  bool searchAroundMap = true;
};

/// The game files that a run can see besides each map's own.
struct GameContent {
  Mounts mounts;
  std::vector<GameReport> games;
};

/// The games that `options` names, or else the one above `map`.
std::vector<Path> gamesOf(const FileSource& files, const MountOptions& options, const Path& map);
/// The mount plan first, then each of `games`.
GameContent mountGames(const FileSource& files, const MountOptions& options,
                       const std::vector<Path>& games, Warnings& warnings);
/// Appends the archive or the folder in which `map` came with its assets, if `options` allows.
void mountOwnContent(const MountOptions& options, const Path& map, GameContent& content,
                     Warnings& warnings);
/// All of the above, for one map.
GameContent mountContent(const FileSource& files, const MountOptions& options, const Path& map,
                         Warnings& warnings);

}  // namespace bsp_to_glb::assets
