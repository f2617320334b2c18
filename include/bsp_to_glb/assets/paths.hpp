#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb::assets {

/// With forward slashes, and without empty or "." segments. Case is kept.
std::string tidyPath(std::string_view path);

/// Whether a path has a ".." segment, a ":" or a NUL.
bool mayLeaveRoot(std::string_view path);

/// Whether an archive's name for a file is relative, not empty and stays under the root.
bool isSafeEntryName(std::string_view name);

/// The one spelling under which files are matched: tidy, in lower case and with ".." resolved.
/// Nothing if the path leaves the root or names a drive.
std::optional<std::string> canonicalPath(std::string_view path);

/// Turns "Brick\wall" and ".vmt" into "materials/Brick/wall.vmt". The reference may already have
/// that folder or that extension.
std::string materialPath(std::string_view reference, std::string_view extension);

/// `path` as it is spelt on disk, if it exists in any letter case.
std::optional<Path> findIgnoringCase(const FileSource& files, const Path& path);

/// Like `absolutePath`, and without a slash at its end, so that it has a name and a parent.
Path absoluteFolder(const Path& folder);

/// What a folder holds, in byte order. Empty if it cannot be listed.
std::vector<Path> folderContent(const FileSource& files, const Path& folder);

}  // namespace bsp_to_glb::assets
