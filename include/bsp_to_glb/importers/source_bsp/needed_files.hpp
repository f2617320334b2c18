#pragma once

#include <vector>

#include "bsp_to_glb/importers/source_bsp/source_map.hpp"

namespace bsp_to_glb::importers::source {

/// The materials, textures and models that a map names for its faces, decals, sky and props, and
/// that neither its pakfile nor a mount has. It reads only materials and the headers of models, and
/// so does not see damage to a texture or a mesh. Unlike a level's list, it has textures of every
/// role, whether or not a scene uses them. In any order, with repeats.
std::vector<level::MissingAsset> findMissingFiles(const SourceMap& source);

}  // namespace bsp_to_glb::importers::source
