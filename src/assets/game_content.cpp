#include "bsp_to_glb/assets/game_content.hpp"

#include <algorithm>

#include "bsp_to_glb/assets/file_kinds.hpp"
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

std::optional<OwnContent> findOwnContent(const FileSource& files, const MountOptions& options,
                                         const Path& map) {
  if (!options.searchAroundMap) return std::nullopt;
  const std::optional<ArchiveMember> member = asArchiveMember(files, map);
  if (!member) {
    const std::optional<Path> beside = findContentBeside(files, map);
    // A folder with a gameinfo.txt is a game, and --game names the games to use.
    if (!beside || gameInfoIn(files, *beside)) return std::nullopt;
    return OwnContent{.place = *beside};
  }
  // A download often keeps everything in one folder, such as "cstrike/maps" and
  // "cstrike/materials".
  const std::string path = fmt::format("/{}", canonicalPath(member->name).value_or(""));
  const std::size_t home = subjectOf(map) == Subject::Map
                               ? path.rfind("/maps/")
                               : std::min(path.find("/models/"), path.find("/materials/"));
  return OwnContent{.place = member->archive,
                    .folder = path.substr(1, std::min(home, path.rfind('/')))};
}

void mountOwnContent(const OwnContent& own, GameContent& content, Warnings& warnings) {
  const FileSource& files = content.mounts.files();
  GameReport report = mountGame(own.place, content.mounts, warnings);
  if (!report.mounted.empty()) content.games.push_back(std::move(report));
  if (own.folder.empty()) return;

  content.mounts.add({.id = fmt::format("game-{}", content.mounts.all().size() + 1),
                      .location = files.resolve(own.place) / Path(own.folder).parent_path(),
                      .tree = subtreeOf(openFileTree(files, own.place), own.folder)});
  if (content.games.empty()) content.games.emplace_back();
  content.games.back().mounted.push_back(content.mounts.all().back().location);
}

GameContent mountContent(const FileSource& files, const MountOptions& options, const Path& map,
                         Warnings& warnings) {
  GameContent content = mountGames(files, options, gamesOf(files, options, map), warnings);
  if (const auto own = findOwnContent(files, options, map))
    mountOwnContent(*own, content, warnings);
  return content;
}

}  // namespace bsp_to_glb::assets
