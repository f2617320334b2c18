#include "bsp_to_glb/assets/quake_files.hpp"

#include <algorithm>

#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/assets/quake_game.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::assets {

namespace {

/// A map in pak0.pak sees what a loose one beside that file would.
Path placeOnDisk(const FileSource& files, const Path& map) {
  const std::optional<ArchiveMember> member = asArchiveMember(files, map);
  return absolutePath(member ? member->archive.parent_path() / Path(member->name).filename() : map);
}

}  // namespace

QuakeFiles::QuakeFiles(const Path& map, const Mounts& mounts, Warnings& warnings, NearbyFiles* log)
    : map_(placeOnDisk(mounts.files(), map)),
      mounts_(mounts),
      nearMap_(mounts.files()),
      project_(map_, mounts),
      warnings_(warnings),
      log_(log) {
  if (const auto member = asArchiveMember(source(), map))
    folderInArchive_ = Path(member->name).parent_path();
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

std::optional<Blob> QuakeFiles::logged(std::string_view kind, std::string_view subject,
                                       std::optional<Blob> answer) const {
  if (log_ != nullptr) log_->record(std::string(kind).append(subject), answer);
  return answer;
}

std::optional<Blob> QuakeFiles::read(std::string_view path) const {
  return logged(NearbyFiles::kInGame, path, readInGame(path));
}

std::optional<Blob> QuakeFiles::readMoved(std::string_view written) const {
  return logged(NearbyFiles::kMoved, written, searchMoved(written));
}

std::optional<Blob> QuakeFiles::readInGame(std::string_view path) const {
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

std::optional<Blob> QuakeFiles::searchMoved(std::string_view written) const {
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
    if (auto inGame = readInGame(end)) return inGame;
    for (const Path& folder : project_.foldersAroundMap()) {
      if (auto near = readLoose(folder / end)) return near;
    }
  }
  return std::nullopt;
}

std::optional<Blob> QuakeFiles::readCompanion(std::string_view ending) const {
  const std::string name = map_.stem().string().append(ending);
  std::optional<Blob> file =
      folderInArchive_ ? readInGame((*folderInArchive_ / name).generic_string()) : std::nullopt;
  if (!file) file = readLoose(map_.parent_path() / name);
  if (!file) file = readInGame("maps/" + name);
  return logged(NearbyFiles::kCompanion, ending, std::move(file));
}

}  // namespace bsp_to_glb::assets
