#include "bsp_to_glb/assets/game_content.hpp"

#include <algorithm>

#include "bsp_to_glb/assets/game_location.hpp"
#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/assets/mount_plan.hpp"
#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb::assets {

std::vector<Path> gamesOf(const FileSource& files, const MountOptions& options, const Path& map) {
  std::vector<Path> games = options.games;
  if (games.empty() && options.searchAroundMap) {
    if (const auto found = findGameAbove(files, fileOnDisk(files, map))) games.push_back(*found);
  }
  return games;
}

GameContent mountGames(const FileSource& files, const MountOptions& options,
                       const std::vector<Path>& games, Warnings& warnings) {
  GameContent content{Mounts(files)};
  if (options.plan) mountPlan(*options.plan, content.mounts);
  for (const Path& game : games) {
    content.games.push_back(
        within("--game", [&] { return mountGame(game, content.mounts, warnings); }));
  }
  return content;
}

void mountOwnContent(const MountOptions& options, const Path& map, GameContent& content,
                     Warnings& warnings) {
  if (!options.searchAroundMap) return;
  const FileSource& files = content.mounts.files();
  const std::optional<ArchiveMember> member = asArchiveMember(files, map);
  const std::optional<Path> own = member ? member->archive : findContentBeside(files, map);
  // A folder with a gameinfo.txt is a game, and --game names the games to use.
  if (!own || (!member && gameInfoIn(files, *own))) return;
  GameReport report = mountGame(*own, content.mounts, warnings);
  if (!report.mounted.empty()) content.games.push_back(std::move(report));
  if (!member) return;

  // A download often keeps everything in one folder, such as "cstrike/maps" and
  // "cstrike/materials".
  const std::string path = "/" + canonicalPath(member->name).value_or("");
  const std::size_t end = std::min(path.rfind("/maps/"), path.rfind('/'));
  if (end == 0) return;
  content.mounts.add({.id = fmt::format("game-{}", content.mounts.all().size() + 1),
                      .location = files.resolve(*own) / path.substr(1, end - 1),
                      .tree = subtreeOf(openFileTree(files, *own), path.substr(1, end))});
  if (content.games.empty()) content.games.emplace_back();
  content.games.back().mounted.push_back(content.mounts.all().back().location);
}

GameContent mountContent(const FileSource& files, const MountOptions& options, const Path& map,
                         Warnings& warnings) {
  GameContent content = mountGames(files, options, gamesOf(files, options, map), warnings);
  mountOwnContent(options, map, content, warnings);
  return content;
}

}  // namespace bsp_to_glb::assets
