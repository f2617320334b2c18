#include "bsp_to_glb/assets/project.hpp"

#include <algorithm>

#include "bsp_to_glb/assets/game_location.hpp"
#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/assets/quake_game.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::assets {
namespace {

/// From the map's folder up to the install in quake/id1/maps/src/brushmodels/skip, and a little
/// more.
constexpr std::size_t kLevelsUpToProject = 8;

bool isWithin(const Path& path, const Path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

/// Whether it is, or holds, a place where unrelated files gather.
bool isCommonGround(const FileSource& files, const Path& folder) {
  const Path real = files.resolve(folder);
  for (const Path& home : files.homeFolders()) {
    if (isWithin(home, real)) return true;
  }
  return !real.has_relative_path() || real == files.temporaryFolder();
}

bool liesDirectlyInProject(const FileSource& files, const Path& folder) {
  if (isOneOf(toLower(folder.filename().string()), {"maps", "mapsrc"})) return true;
  return gameInfoIn(files, folder) || holdsQuakeGame(files, folder);
}

std::vector<Path> foldersAround(const FileSource& files, const Path& map) {
  std::vector<Path> folders{absolutePath(map).parent_path()};
  std::size_t count = 2;
  while (folders.size() < kLevelsUpToProject) {
    const Path folder = folders.back();
    if (files.exists(folder / ".git")) count = std::max(count, folders.size());
    if (liesDirectlyInProject(files, folder)) count = folders.size() + 1;
    if (isCommonGround(files, folder.parent_path())) break;
    folders.push_back(folder.parent_path());
  }
  folders.resize(std::min(count, folders.size()));
  return folders;
}

}  // namespace

Project::Project(const Path& map, const Mounts& mounts)
    : files_(mounts.files()), aroundMap_(foldersAround(files_, map)) {
  // The map itself may be a link into the project.
  for (const Path& folder : foldersAround(files_, files_.resolve(map))) {
    if (std::count(aroundMap_.begin(), aroundMap_.end(), folder) == 0) aroundMap_.push_back(folder);
  }
  for (const Path& folder : aroundMap_) allow(folder);
  for (const Mount& mount : mounts.all()) allow(mount.location);
}

std::optional<Path> Project::findFile(const Path& path) const {
  // The system would take the name to end at a NUL.
  if (path.string().find('\0') != std::string::npos) return std::nullopt;
  std::optional<Path> found = findIgnoringCase(files_, path.lexically_normal());
  if (!found || !files_.isFile(*found)) return std::nullopt;
  const Path real = files_.resolve(*found);
  const auto holdsIt = [&](const Path& root) { return isWithin(real, root); };
  return std::any_of(roots_.begin(), roots_.end(), holdsIt) ? found : std::nullopt;
}

}  // namespace bsp_to_glb::assets
