#pragma once

#include <memory>

#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::importers::source {

/// A .vtf file on its own. Its level has the selected image, as it is stored.
std::unique_ptr<const Input> openTexture(const Blob& file, const ImportContext& context);

/// A .vmt file on its own, which stands for its base texture.
std::unique_ptr<const Input> openMaterial(const Blob& file, const ImportContext& context);

}  // namespace bsp_to_glb::importers::source
