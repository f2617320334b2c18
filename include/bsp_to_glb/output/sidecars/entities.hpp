#pragma once

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/core/warnings.hpp"
#include "bsp_to_glb/formats/entities/entities.hpp"

namespace bsp_to_glb::output {

/// Returns the JSON of its `inventory`, which the statistics repeat.
std::string writeEntitySidecar(JsonWriter& json, const EntityList& entities,
                               std::int32_t bspVersion);

/// Every pair in order, as `{key, value}`. A value that is not UTF-8 also gets a `valueBase64`.
void writeKeyValues(JsonWriter& json, std::string_view key, const Entity& entity);
/// The first value of each key, as the fields of an object.
void writeKeyValueObject(JsonWriter& json, const Entity& entity);

/// Warns of the entities whose text JSON cannot hold as it is.
void warnOfForeignText(const EntityList& entities, Warnings& warnings);

}  // namespace bsp_to_glb::output
