#pragma once

#include "bsp_to_glb/formats/vmt/parameters.hpp"
#include "bsp_to_glb/importers/source/shaders.hpp"
#include "bsp_to_glb/importers/source/texture_images.hpp"

namespace bsp_to_glb::importers::source {

/// Adds a material's `$detail` or `$texture2` to the edit of its base texture. Returns a linear
/// colour to multiply by, which stands in for a grain that is too fine to be worth its bytes.
/// With `mustTile`, the result repeats without a seam.
Vec3 addSecondTexture(TextureEdit& edit, const vmt::Parameters& vmt,
                      const TextureFinder& findTexture, bool mustTile);

LayerMode detailModeOf(const vmt::Parameters& vmt, const assets::Texture& detail);

}  // namespace bsp_to_glb::importers::source
