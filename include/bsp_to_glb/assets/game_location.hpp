#pragma once

#include <optional>

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb::assets {

std::optional<Path> gameInfoIn(const FileSource& files, const Path& folder);

/// The folder with the gameinfo.txt of the game that `folder` adds to: `left4dead2` for
/// `left4dead2_dlc1`, or for the `update` beside it.
std::optional<Path> findGameBeside(const FileSource& files, const Path& folder);

/// The game of a Source map: the nearest folder above it that has a gameinfo.txt, as for
/// tf/download/maps/x.bsp, or that adds to a game beside it; or else the game whose Workshop it
/// was downloaded from.
std::optional<Path> findGameAbove(const FileSource& files, const Path& map);

/// The folder with the `materials` that came with a map, as in a download or a FastDL folder: the
/// one that holds its `maps` or `mapsrc` (for a model or a texture, `models` or `materials`), or
/// else its own.
std::optional<Path> findContentBeside(const FileSource& files, const Path& map);

}  // namespace bsp_to_glb::assets
