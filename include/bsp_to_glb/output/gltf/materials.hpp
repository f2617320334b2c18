#pragma once

#include "bsp_to_glb/output/gltf/extensions.hpp"
#include "bsp_to_glb/output/gltf/extras.hpp"
#include "bsp_to_glb/output/gltf/texture_list.hpp"

namespace bsp_to_glb::output {

/// The document's materials, textures and samplers. `textures` are those in use already.
void writeMaterials(JsonWriter& json, const scene::Scene& scene, const GltfExtras& extras,
                    TextureList& textures, GltfExtensions& extensions);

}  // namespace bsp_to_glb::output
