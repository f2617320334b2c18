#pragma once

#include "bsp_to_glb/formats/bsp/detail_props.hpp"
#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::importers::source {

/// Adds a sprite's quads and their light to `surface`. `aspect` is the sheet's width over its
/// height. glTF cannot turn a quad to the camera, so such a sprite becomes two crossed ones. With
/// `turns`, it also gets the shader inputs by which a renderer can turn it.
void addDetailSprite(level::Surface& surface, const bsp::DetailProp& prop,
                     const bsp::DetailSprite& sprite, float aspect, bool turns);

}  // namespace bsp_to_glb::importers::source
