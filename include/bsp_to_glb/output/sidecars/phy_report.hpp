#pragma once

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/formats/phy/phy.hpp"

namespace bsp_to_glb::output {

/// The output of decode-phy. Pass `binary`, which is `encodePhysicsBinary({&file.model, 1})`, if
/// that is written too.
void writePhyReport(JsonWriter& json, const phy::File& file, std::optional<ByteSpan> binary);

}  // namespace bsp_to_glb::output
