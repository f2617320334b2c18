#pragma once

#include "bsp_to_glb/assets/mounts.hpp"
#include "bsp_to_glb/assets/nearby_files.hpp"
#include "bsp_to_glb/assets/project.hpp"
#include "bsp_to_glb/core/warnings.hpp"

namespace bsp_to_glb::assets {

/// The files that one Quake-family map sees: the run's mounts, then the game folder above the map,
/// then the map's own folder. Paths may have any case and either slash. Any thread may call.
class QuakeFiles {
 public:
  /// `mounts`, `warnings` and `log`, which may be null, must outlive this.
  QuakeFiles(const Path& map, const Mounts& mounts, Warnings& warnings, NearbyFiles* log = nullptr);

  /// Nothing if there is no such file or, with a warning, if it cannot be read.
  std::optional<Blob> read(std::string_view path) const;
  /// A file by the path that it had on the mapper's machine, as in worldspawn's `wad`. Tries the
  /// path from the map's folder, and then ever shorter ends of it in the game and the map's
  /// `Project`.
  std::optional<Blob> readMoved(std::string_view written) const;
  /// The file with the map's name and this ending, beside the map or in the game's `maps`.
  std::optional<Blob> readCompanion(std::string_view ending) const;
  const FileSource& source() const { return mounts_.files(); }
  /// The folders and archives that were found near the map.
  std::vector<Path> searchPath() const;

 private:
  std::optional<Blob> logged(std::string_view kind, std::string_view subject,
                             std::optional<Blob> answer) const;
  std::optional<Blob> readInGame(std::string_view path) const;
  std::optional<Blob> readLoose(const Path& path) const;
  std::optional<Blob> searchMoved(std::string_view written) const;

  Path map_;  // absolute, and without .bz2
  const Mounts& mounts_;
  Mounts nearMap_;
  Project project_;
  Warnings& warnings_;
  NearbyFiles* log_;
  /// The map's folder inside its archive, if it lies in one.
  std::optional<Path> folderInArchive_;
};

}  // namespace bsp_to_glb::assets
