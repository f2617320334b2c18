#pragma once

#include "bsp_to_glb/formats/mdl/geometry.hpp"

namespace bsp_to_glb::mdl {

/// Reads the light that was baked for one static prop; its values reach about 4.6. Throws if its
/// vertex counts are not the model's. CS:GO's files have a colour for each of three bump
/// directions, and give their mean; any other must also have the model's checksum.
VertexLight readVertexLight(ByteSpan vhv, const Geometry& geometry);

}  // namespace bsp_to_glb::mdl
