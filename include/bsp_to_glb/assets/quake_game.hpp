#pragma once

#include <optional>

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb::assets {

/// The game folder of a Quake, Quake II or GoldSrc map: the nearest folder above it that holds its
/// `maps` folder, a pak0.pak or a palette.
std::optional<Path> findQuakeGameAbove(const FileSource& files, const Path& map);

/// The .pak files and folders that such a game searches, in order: a folder's .pak files from the
/// last to the first, the folder, and then the same for the id1, baseq2 or valve beside it or in
/// it. Empty if there is neither a .pak file nor such a base folder.
std::vector<Path> quakeSearchPath(const FileSource& files, const Path& folder);

}  // namespace bsp_to_glb::assets
