#pragma once

#include "bsp_to_glb/assets/game_content.hpp"
#include "bsp_to_glb/convert/report_fields.hpp"
#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::convert {

// The fields that `describeFile` has for each kind of file.

void writeMapInfo(JsonWriter& json, const importers::Input& map,
                  const assets::GameContent& content);
void writeModelInfo(JsonWriter& json, const importers::Input& input);
void writeTextureInfo(JsonWriter& json, ByteSpan file);
void writeMaterialInfo(JsonWriter& json, const Blob& file, const importers::ImportContext& context);
void writeArchiveInfo(JsonWriter& json, const assets::FileTree& archive);
void writeGltfInfo(JsonWriter& json, ByteSpan file);

// Fields that several kinds share.

/// Null if the box is empty.
void writeBounds(JsonWriter& json, const Box& bounds);
/// Objects with a `name` and a `count`, the most frequent first.
void writeTally(JsonWriter& json, std::string_view key,
                const std::map<std::string, std::size_t>& counts);

}  // namespace bsp_to_glb::convert
