#pragma once

#include "bsp_to_glb/importers/source/shaders.hpp"

namespace bsp_to_glb::importers::source {

/// Gives the layers of a translated material their `level::Shading`.
void addShading(level::Material& material, const vmt::Parameters& vmt,
                const MaterialRequest& request, const TextureFinder& findTexture,
                ImageLibrary& images);

}  // namespace bsp_to_glb::importers::source
