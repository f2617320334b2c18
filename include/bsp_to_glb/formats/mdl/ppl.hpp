#pragma once

#include "bsp_to_glb/core/bytes.hpp"
#include "bsp_to_glb/formats/mdl/geometry.hpp"

namespace bsp_to_glb::mdl {

/// Reads the lightmap of one static prop, and gives its light at the model's vertices. It is laid
/// out by the model's own texture coordinates. Throws if it was baked for another model.
VertexLight samplePropLightmap(ByteSpan ppl, const Geometry& geometry);

}  // namespace bsp_to_glb::mdl
