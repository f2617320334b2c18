#include "bsp_to_glb/assets/game_content.hpp"

#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/assets/mount_plan.hpp"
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

void mountOwnArchive(const MountOptions& options, const Path& map, GameContent& content,
                     Warnings& warnings) {
  const std::optional<ArchiveMember> member = asArchiveMember(content.mounts.files(), map);
  if (!member || !options.searchAroundMap) return;
  GameReport report = mountGame(member->archive, content.mounts, warnings);
  if (!report.mounted.empty()) content.games.push_back(std::move(report));
}

GameContent mountContent(const FileSource& files, const MountOptions& options, const Path& map,
                         Warnings& warnings) {
  GameContent content = mountGames(files, options, gamesOf(files, options, map), warnings);
  mountOwnArchive(options, map, content, warnings);
  return content;
}

}  // namespace bsp_to_glb::assets
