#pragma once

#include "bsp_to_glb/output/gltf_writer.hpp"

namespace bsp_to_glb::output {

/// The document's materials, textures, samplers and images.
void writeMaterials(JsonWriter& json, const scene::Scene& scene, const GltfExtras& extras,
                    const GltfBuffer& buffer);

/// The names of the extensions that those use. A viewer may ignore any of them.
std::vector<std::string_view> materialExtensions(const scene::Scene& scene);

}  // namespace bsp_to_glb::output
