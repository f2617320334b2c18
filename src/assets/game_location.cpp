#include "bsp_to_glb/assets/game_location.hpp"

#include <algorithm>

#include "bsp_to_glb/assets/file_kinds.hpp"
#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/assets/steam_library.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/gameinfo/gameinfo.hpp"

namespace bsp_to_glb::assets {
namespace {

/// From the map's folder up to tf in tf/custom/pack/maps/workshop/123.
constexpr std::size_t kLevelsUpToSourceGame = 6;

/// Whether a game keeps files like `file` in a folder of this name.
bool isHomeOf(const Path& folder, const Path& file) {
  const bool isMap = subjectOf(file) == Subject::Map;
  return matchesAnyOf(folder.filename().string(), isMap ? "maps mapsrc" : "models materials");
}

/// From the map's own outwards.
std::vector<Path> foldersAbove(const Path& map) {
  std::vector<Path> folders;
  for (Path folder = absolutePath(map); folder.has_relative_path();) {
    folder = folder.parent_path();
    folders.push_back(folder);
  }
  std::size_t levels = kLevelsUpToSourceGame;
  // A model or a texture may lie at any depth under models/ or materials/.
  const auto home = std::find_if(folders.begin(), folders.end(),
                                 [&](const Path& folder) { return isHomeOf(folder, map); });
  if (subjectOf(map) != Subject::Map && home != folders.end()) levels += home - folders.begin();
  folders.resize(std::min(folders.size(), levels));
  return folders;
}

std::vector<Path> gamesIn(const FileSource& files, const Path& install) {
  std::vector<Path> games = folderContent(files, install);
  std::erase_if(games, [&](const Path& child) {
    return !files.isFolder(child) || !gameInfoIn(files, child);
  });
  return games;
}

bool belongsToApp(const FileSource& files, const Path& game, std::string_view appId) {
  try {
    return gameinfo::parse(files.read(gameInfoIn(files, game).value_or(game)).text()).steamAppId ==
           appId;
  } catch (const Error&) {
    return false;  // another game of the install may be sound
  }
}

/// An install may also hold the games that its own builds on.
std::optional<Path> findWorkshopGame(const FileSource& files, const Path& map) {
  const std::optional<std::string> app = workshopAppOf(map);
  const std::optional<Path> install = app ? findSteamApp(files, map, *app) : std::nullopt;
  if (!app || !install) return std::nullopt;
  const std::vector<Path> games = gamesIn(files, *install);
  for (const Path& game : games) {
    if (belongsToApp(files, game, *app)) return game;
  }
  return games.empty() ? std::nullopt : std::optional(games.front());
}

}  // namespace

std::optional<Path> gameInfoIn(const FileSource& files, const Path& folder) {
  return findIgnoringCase(files, folder / "gameinfo.txt");
}

std::optional<Path> findGameBeside(const FileSource& files, const Path& folder) {
  const std::string name = toLower(folder.filename().string());
  if (name == "update") {
    const std::vector<Path> games = gamesIn(files, folder.parent_path());
    return games.size() == 1 ? std::optional(games.front()) : std::nullopt;
  }
  const std::size_t joint = name.rfind('_');
  if (joint == std::string::npos ||
      !matchesAnyOf(name.substr(joint + 1), "dlc* lv hd addon downloads tempcontent"))
    return std::nullopt;
  const std::optional<Path> info = gameInfoIn(files, folder.parent_path() / name.substr(0, joint));
  return info ? std::optional(info->parent_path()) : std::nullopt;
}

std::optional<Path> findGameAbove(const FileSource& files, const Path& map) {
  for (const Path& folder : foldersAbove(map)) {
    if (gameInfoIn(files, folder) || findGameBeside(files, folder)) return folder;
  }
  return findWorkshopGame(files, absolutePath(map));
}

std::optional<Path> findContentBeside(const FileSource& files, const Path& map) {
  const auto holdsMaterials = [&](const Path& folder) {
    const std::optional<Path> materials = findIgnoringCase(files, folder / "materials");
    return materials && files.isFolder(*materials);
  };
  const std::vector<Path> folders = foldersAbove(map);
  for (const Path& folder : folders) {
    if (isHomeOf(folder, map) && holdsMaterials(folder.parent_path())) return folder.parent_path();
  }
  return !folders.empty() && holdsMaterials(folders.front()) ? std::optional(folders.front())
                                                             : std::nullopt;
}

}  // namespace bsp_to_glb::assets
