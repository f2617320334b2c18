#pragma once

#include <tuple>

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
/// The archive or the folder in which a map came with its assets.
struct OwnContent {
  Path place;
  /// The canonical folder of an archive that holds the map's `maps`, with a slash. Often empty.
  std::string folder;

  bool operator<(const OwnContent& other) const {
    return std::tie(place, folder) < std::tie(other.place, other.folder);
  }
};

/// Nothing if there is none, or if `options` does not allow the search.
std::optional<OwnContent> findOwnContent(const FileSource& files, const MountOptions& options,
                                         const Path& map);

/// Appends it.
void mountOwnContent(const OwnContent& own, GameContent& content, Warnings& warnings);
/// All of the above, for one map.
GameContent mountContent(const FileSource& files, const MountOptions& options, const Path& map,
                         Warnings& warnings);

}  // namespace bsp_to_glb::assets
