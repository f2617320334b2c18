#pragma once

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/lighting/raw_atlas.hpp"
#include "bsp_to_glb/scene/decal_records.hpp"

namespace bsp_to_glb::output {

void writeDecalSidecar(JsonWriter& json, const std::vector<scene::DecalRecord>& records,
                       const std::vector<std::string>& materials, const geometry::BspFaces& faces,
                       const lighting::AtlasMapping& atlas);

}  // namespace bsp_to_glb::output
