#pragma once

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/importers/source_bsp/decal_records.hpp"
#include "bsp_to_glb/output/data/raw_atlas.hpp"

namespace bsp_to_glb::output {

void writeDecalSidecar(JsonWriter& json, const std::vector<importers::source::DecalRecord>& records,
                       const std::vector<std::string>& materials,
                       const importers::source::BspFaces& faces, const AtlasMapping& atlas);

}  // namespace bsp_to_glb::output
