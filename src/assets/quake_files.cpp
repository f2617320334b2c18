#include "bsp_to_glb/assets/quake_files.hpp"

#include <algorithm>

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/assets/quake_game.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::assets {

QuakeFiles::QuakeFiles(const Path& map, const Mounts& mounts, Warnings& warnings)
    : map_(absolutePath(map)),
      mounts_(mounts),
      nearMap_(mounts.files()),
      project_(map, mounts),
      warnings_(warnings) {
  if (equalsNoCase(map_.extension().string(), ".bz2")) map_.replace_extension();
  for (const Path& folder :
       {findQuakeGameAbove(source(), map_).value_or(Path()), map_.parent_path()}) {
    if (folder.empty()) continue;
    std::vector<Path> searchPath = quakeSearchPath(source(), folder);
    if (searchPath.empty()) searchPath = {folder};
    for (const Path& path : searchPath) {
      const auto isHere = [&](const Mount& mount) { return mount.location == path; };
      if (std::any_of(nearMap_.all().begin(), nearMap_.all().end(), isHere)) continue;
      try {
        nearMap_.add({"game", path, openFileTree(source(), path)});
      } catch (const Error& error) {
        warnings_.add(kUnreadableAsset, printable(error.what()));
      }
    }
  }
}

std::vector<Path> QuakeFiles::searchPath() const {
  std::vector<Path> paths;
  for (const Mount& mount : nearMap_.all()) paths.push_back(mount.location);
  return paths;
}

std::optional<Blob> QuakeFiles::read(std::string_view path) const {
  try {
    std::optional<Mounts::Hit> hit = mounts_.read(path);
    if (!hit) hit = nearMap_.read(path);
    if (hit) return std::move(hit->content);
  } catch (const Error& error) {
    warnings_.add(kUnreadableAsset, error.what());
  }
  return std::nullopt;
}

std::optional<Blob> QuakeFiles::readLoose(const Path& path) const {
  const std::optional<Path> found = project_.findFile(path);
  if (!found) return std::nullopt;
  try {
    return source().read(*found);
  } catch (const Error& error) {
    warnings_.add(kUnreadableAsset, error.what());
    return std::nullopt;
  }
}

std::optional<Blob> QuakeFiles::readMoved(std::string_view written) const {
  if (written.size() > limits::kNameBytes) return std::nullopt;
  const std::string path = withForwardSlashes(written);
  if (auto asWritten = readLoose(map_.parent_path() / path)) return asWritten;

  std::vector<std::string> ends{tidyPath(path)};
  for (std::size_t slash = 0; (slash = ends.back().find('/')) != std::string::npos;) {
    ends.push_back(ends.back().substr(slash + 1));
  }
  const std::string name = ends.back();
  for (const char* folder : {"gfx/", "wads/", "textures/"}) ends.push_back(folder + name);
  for (const std::string& end : ends) {
    if (mayLeaveRoot(end)) continue;
    if (auto inGame = read(end)) return inGame;
    for (const Path& folder : project_.foldersAroundMap()) {
      if (auto near = readLoose(folder / end)) return near;
    }
  }
  return std::nullopt;
}

std::optional<Blob> QuakeFiles::readCompanion(std::string_view extension) const {
  const Path beside = Path(map_).replace_extension(extension);
  if (auto file = readLoose(beside)) return file;
  return read("maps/" + beside.filename().string());
}

}  // namespace bsp_to_glb::assets
