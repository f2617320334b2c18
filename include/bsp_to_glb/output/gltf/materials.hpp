#pragma once

#include "bsp_to_glb/output/gltf/extensions.hpp"
#include "bsp_to_glb/output/gltf/extras.hpp"

namespace bsp_to_glb::output {

/// The document's materials, textures and samplers.
void writeMaterials(JsonWriter& json, const scene::Scene& scene, const GltfExtras& extras,
                    GltfExtensions& extensions);

}  // namespace bsp_to_glb::output
