#pragma once

#include "bsp_to_glb/assets/mounts.hpp"
#include "bsp_to_glb/assets/nearby_files.hpp"
#include "bsp_to_glb/formats/editor/editor_map.hpp"

namespace bsp_to_glb::assets {

/// Finds the files that an editor's map includes, in any letter case: beside the file that names
/// them, beside the map, in each folder of its `Project`, and under the `InstancePath` of
/// each mounted game. Only names that end in `extension` are read; it is added where it is missing.
editor::FileLoader includedMapLoader(const Path& map, std::string_view extension,
                                     const Mounts& mounts, NearbyFiles* log = nullptr);

/// The map itself, as that loader would give it.
editor::SourceFile asSourceFile(const FileSource& files, const Path& path, Blob text);

}  // namespace bsp_to_glb::assets
