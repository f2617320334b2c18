#pragma once

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/core/staged_files.hpp"
#include "bsp_to_glb/lighting/raw_atlas.hpp"

namespace bsp_to_glb::output {

/// The flat atlas, then the three directional ones beside it.
std::array<Path, lighting::RawAtlas::kLayers> atlasPaths(const Path& flat);

void stageAtlases(const lighting::RawAtlas& atlas, const Path& flat, StagedFiles& files,
                  ThreadPool& pool);

/// `flat` is where the atlases are, if the run writes them.
void writeLightmapManifest(JsonWriter& json, const lighting::RawAtlas& atlas,
                           const geometry::BspFaces& faces, const Path& manifest,
                           const std::optional<Path>& flat);

}  // namespace bsp_to_glb::output
