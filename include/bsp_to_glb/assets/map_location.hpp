#pragma once

#include <optional>
#include <string>

#include "bsp_to_glb/assets/file_tree.hpp"
#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb::assets {

/// What an input such as "pak01_dir.vpk:maps/x.bsp" names.
struct ArchiveMember {
  Path archive;
  std::string name;
};

/// Nothing for any other input, nor for a file that really has such a name.
std::optional<ArchiveMember> asArchiveMember(const FileSource& files, const Path& input);

/// The archive of a member, or else `input` itself.
Path fileOnDisk(const FileSource& files, const Path& input);

/// Whether `input` is a folder or a whole archive.
bool holdsMaps(const FileSource& files, const Path& input);

/// A file or an archive's member, as it is stored.
Blob readMapFile(const FileSource& files, const Path& input);

/// The same from an archive that is open.
Blob readMember(const FileTree& archive, const ArchiveMember& member);

/// A file's name without its extension, and without ".bz2" after that.
std::string mapName(const FileSource& files, const Path& input);

/// The files `<map>_l_<n>.lmp` beside a map, in the order in which they replace its lumps.
std::vector<Path> findLumpPatches(const FileSource& files, const Path& map);

}  // namespace bsp_to_glb::assets
