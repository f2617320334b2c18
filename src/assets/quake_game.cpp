#include "bsp_to_glb/assets/quake_game.hpp"

#include <algorithm>

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/keyvalues/keyvalues.hpp"

namespace bsp_to_glb::assets {
namespace {

/// From the map's folder up to the game's in id1/maps/src/brushmodels/skip.
constexpr int kLevelsUpToQuakeGame = 6;

void appendWithPaks(const FileSource& files, const Path& folder, std::vector<Path>& searchPath) {
  std::vector<std::pair<std::int32_t, Path>> paks;
  for (const Path& file : folderContent(files, folder)) {
    const std::string name = toLower(file.filename().string());
    if (name.starts_with("pak") && name.ends_with(".pak")) {
      paks.emplace_back(leadingInt(name.substr(3)), file);
    } else if (name.ends_with(".pk3")) {
      paks.emplace_back(INT32_MAX, file);
    }
  }
  std::sort(paks.rbegin(), paks.rend());
  for (const auto& pak : paks) searchPath.push_back(pak.second);
  searchPath.push_back(folder);
}

/// GoldSrc keeps what a player adds, and what servers send, in folders beside the game's own.
void appendGame(const FileSource& files, const Path& game, std::vector<Path>& searchPath) {
  for (const char* suffix : {"_addon", "", "_downloads"}) {
    const std::optional<Path> folder = findIgnoringCase(files, game.string() + suffix);
    if (folder && files.isFolder(*folder) &&
        std::count(searchPath.begin(), searchPath.end(), *folder) == 0)
      appendWithPaks(files, *folder, searchPath);
  }
}

/// "cstrike" for "cstrike_downloads".
Path mainFolderOf(const FileSource& files, const Path& folder) {
  const std::string name = folder.filename().string();
  for (const std::string_view suffix : {"_addon", "_downloads", "_hd"}) {
    if (!endsWithNoCase(name, suffix)) continue;
    const Path main = folder.parent_path() / name.substr(0, name.size() - suffix.size());
    if (files.isFolder(main)) return main;
  }
  return folder;
}

std::optional<Path> fallbackOf(const FileSource& files, const Path& game) {
  const std::optional<Path> file = findIgnoringCase(files, game / "liblist.gam");
  if (!file) return std::nullopt;
  try {
    const Blob text = files.read(*file);
    const keyvalues::Document document(text.text());
    const std::string_view name = document.root().text("fallback_dir").value_or("");
    if (isSafeEntryName(name)) return game.parent_path() / name;
  } catch (const Error&) {
    return std::nullopt;  // what the map then lacks is reported as missing
  }
  return std::nullopt;
}

std::optional<Path> baseFolderIn(const FileSource& files, const Path& install) {
  for (const char* name : {"id1", "baseq2", "valve"}) {
    std::optional<Path> base = findIgnoringCase(files, install / name);
    if (base && files.isFolder(*base)) return base;
  }
  return std::nullopt;
}

}  // namespace

bool holdsQuakeGame(const FileSource& files, const Path& folder) {
  for (const char* sign : {"pak0.pak", "gfx/palette.lmp", "pics/colormap.pcx"}) {
    if (findIgnoringCase(files, folder / sign)) return true;
  }
  return false;
}

std::optional<Path> findQuakeGameAbove(const FileSource& files, const Path& map) {
  Path folder = absoluteFolder(map);
  for (int level = 0; level < kLevelsUpToQuakeGame && folder.has_relative_path(); ++level) {
    folder = folder.parent_path();
    if (equalsNoCase(folder.filename().string(), "maps")) return folder.parent_path();
    if (holdsQuakeGame(files, folder)) return folder;
  }
  return std::nullopt;
}

std::vector<Path> quakeSearchPath(const FileSource& files, const Path& folder) {
  const Path game = mainFolderOf(files, absoluteFolder(folder));
  std::vector<Path> searchPath;
  appendGame(files, game, searchPath);
  if (endsWithNoCase(absoluteFolder(folder).string(), "_hd"))
    appendGame(files, absoluteFolder(folder), searchPath);
  if (const std::optional<Path> fallback = fallbackOf(files, game))
    appendGame(files, *fallback, searchPath);
  std::optional<Path> base = baseFolderIn(files, game);
  if (!base) base = baseFolderIn(files, game.parent_path());
  if (base) appendGame(files, *base, searchPath);
  if (searchPath.size() == 1) searchPath.clear();
  return searchPath;
}

}  // namespace bsp_to_glb::assets
