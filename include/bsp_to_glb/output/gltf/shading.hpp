#pragma once

#include "bsp_to_glb/output/gltf/extensions.hpp"
#include "bsp_to_glb/output/gltf/texture_list.hpp"

// The extension that says how the game shades a thing: see docs/schemas/shading.schema.json.
namespace bsp_to_glb::output {

void writeShading(JsonWriter& json, const level::Shading& shading, TextureList& textures,
                  GltfExtensions& extensions);

/// Whether a primitive's faces have anything that the extension lists.
bool hasFaceShading(const scene::Primitive& primitive);
void writeFaceShading(JsonWriter& json, const scene::Primitive& primitive,
                      GltfExtensions& extensions);

/// The light on the model of one node.
void writeProbe(JsonWriter& json, const scene::Instances& probe, GltfExtensions& extensions);

}  // namespace bsp_to_glb::output
