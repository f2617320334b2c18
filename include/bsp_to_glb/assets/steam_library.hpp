#pragma once

#include <optional>

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb::assets {

/// Where a Steam app is installed: in the library that holds `folder`, or in one which that
/// library lists. Nothing if `folder` is not under a "steamapps" folder.
std::optional<Path> findSteamApp(const FileSource& files, const Path& folder,
                                 std::string_view appId);

}  // namespace bsp_to_glb::assets
