#pragma once

#include <string>

#include "bsp_to_glb/assets/game_content.hpp"
#include "bsp_to_glb/core/thread_pool.hpp"

namespace bsp_to_glb::convert {

/// What a map, a model, a texture, a material, an archive or a glTF file holds, as JSON that
/// follows docs/schemas/info.schema.json. No pixels are decoded, and no scene is built.
std::string describeFile(const FileSource& files, const Path& input,
                         const assets::MountOptions& mounts, ThreadPool& pool);

}  // namespace bsp_to_glb::convert
