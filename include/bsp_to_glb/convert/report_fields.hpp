#pragma once

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/core/warnings.hpp"
#include "bsp_to_glb/level/level.hpp"

// The fields that the report of a conversion shares with that of `info`.
namespace bsp_to_glb::convert {

void writeWarningGroups(JsonWriter& json, std::string_view key,
                        const std::vector<WarningGroup>& groups);

/// Sorted and distinct.
void writeMissingAssets(JsonWriter& json, std::vector<level::MissingAsset> missing);

}  // namespace bsp_to_glb::convert
