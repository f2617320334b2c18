#include "bsp_to_glb/assets/quake_game.hpp"

#include <algorithm>

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::assets {
namespace {

/// From the map's folder up to the game's in id1/maps/src/brushmodels/skip.
constexpr int kLevelsUpToQuakeGame = 6;

Path absoluteFolder(const Path& folder) {
  return (absolutePath(folder) / "").parent_path();
}

void appendWithPaks(const FileSource& files, const Path& folder, std::vector<Path>& searchPath) {
  std::vector<std::pair<std::int32_t, Path>> paks;
  for (const Path& file : folderContent(files, folder)) {
    const std::string name = toLower(file.filename().string());
    if (name.starts_with("pak") && name.ends_with(".pak")) {
      paks.emplace_back(leadingInt(name.substr(3)), file);
    }
  }
  std::sort(paks.rbegin(), paks.rend());
  for (const auto& pak : paks) searchPath.push_back(pak.second);
  searchPath.push_back(folder);
}

std::optional<Path> baseFolderIn(const FileSource& files, const Path& install) {
  for (const char* name : {"id1", "baseq2", "valve"}) {
    std::optional<Path> base = findIgnoringCase(files, install / name);
    if (base && files.isFolder(*base)) return base;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Path> findQuakeGameAbove(const FileSource& files, const Path& map) {
  Path folder = absoluteFolder(map);
  for (int level = 0; level < kLevelsUpToQuakeGame && folder.has_relative_path(); ++level) {
    folder = folder.parent_path();
    if (equalsNoCase(folder.filename().string(), "maps")) return folder.parent_path();
    for (const char* sign : {"pak0.pak", "gfx/palette.lmp", "pics/colormap.pcx"}) {
      if (findIgnoringCase(files, folder / sign)) return folder;
    }
  }
  return std::nullopt;
}

std::vector<Path> quakeSearchPath(const FileSource& files, const Path& folder) {
  const Path game = absoluteFolder(folder);
  std::vector<Path> searchPath;
  appendWithPaks(files, game, searchPath);
  std::optional<Path> base = baseFolderIn(files, game);
  if (!base) base = baseFolderIn(files, game.parent_path());
  if (base && *base != game) appendWithPaks(files, *base, searchPath);
  if (searchPath.size() == 1) searchPath.clear();
  return searchPath;
}

}  // namespace bsp_to_glb::assets
