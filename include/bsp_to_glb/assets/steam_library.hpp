#pragma once

#include <optional>

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb::assets {

/// Where a Steam app is installed: in the library that holds `folder`, or in any other that the
/// user's Steam knows of.
std::optional<Path> findSteamApp(const FileSource& files, const Path& folder,
                                 std::string_view appId);

/// The app's id, if `path` lies under steamapps/workshop/content/<id>.
std::optional<std::string> workshopAppOf(const Path& path);

}  // namespace bsp_to_glb::assets
