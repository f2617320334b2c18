#pragma once

#include <optional>
#include <vector>

#include "bsp_to_glb/assets/mounts.hpp"
#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb::assets {

/// Where a path that a map names may lead: the mounted folders, and the folders around the map up
/// to the outermost of the one above it, the one that holds its `maps` or `mapsrc`, its game's
/// install and its Git repository. Never to the root, the home or the temporary folder, in which
/// a download has strangers' files for neighbours.
class Project {
 public:
  Project(const Path& map, const Mounts& mounts);

  /// From the map's own outwards.
  const std::vector<Path>& foldersAroundMap() const { return aroundMap_; }
  void allow(const Path& folder) { roots_.push_back(files_.resolve(folder)); }
  /// The file, in any letter case, if it lies inside once its links are followed.
  std::optional<Path> findFile(const Path& path) const;

 private:
  const FileSource& files_;
  std::vector<Path> aroundMap_;
  std::vector<Path> roots_;
};

}  // namespace bsp_to_glb::assets
