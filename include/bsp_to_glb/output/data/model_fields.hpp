#pragma once

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/formats/bsp/map.hpp"

namespace bsp_to_glb::output {

/// What a data GLB's nodes and the collision sidecar both say of a brush model.
inline void writeModelFields(JsonWriter& json, const bsp::PlacedModel& model) {
  json.field("entityIndex", model.entityIndex);
  json.field("classname", model.classname);
  json.field("targetname", model.value("targetname"));
  json.field("sourceOrigin", model.record.origin);
  json.field("sourceMins", model.record.mins);
  json.field("sourceMaxs", model.record.maxs);
  json.field("entityOrigin", model.origin);
  json.field("entityAngles", model.angles);
}

}  // namespace bsp_to_glb::output
