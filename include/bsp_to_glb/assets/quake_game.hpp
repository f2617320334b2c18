#pragma once

#include <optional>

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb::assets {

/// Whether a folder has a pak0.pak, or the palette of Quake or Quake II.
bool holdsQuakeGame(const FileSource& files, const Path& folder);

/// The game folder of a Quake, Quake II or GoldSrc map: the nearest folder above it that holds its
/// `maps` folder, a pak0.pak or a palette.
std::optional<Path> findQuakeGameAbove(const FileSource& files, const Path& map);

/// The archives and folders that such a game searches, in order: a folder's .pk3 and .pak files
/// from the last to the first, and the folder. Then the same for the `fallback_dir` of its
/// liblist.gam, and for the id1, baseq2 or valve beside it or in it. Each of them comes with
/// GoldSrc's `_addon` and `_downloads` folders. Empty if that is nothing but the folder itself.
std::vector<Path> quakeSearchPath(const FileSource& files, const Path& folder);

}  // namespace bsp_to_glb::assets
