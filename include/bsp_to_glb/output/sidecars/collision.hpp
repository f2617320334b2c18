#pragma once

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/formats/bsp/map.hpp"

namespace bsp_to_glb::output {

/// The brushes as compiled. Returns the JSON of its `stats`, which the statistics repeat.
std::string writeCollisionSidecar(JsonWriter& json, const bsp::Map& map);

}  // namespace bsp_to_glb::output
