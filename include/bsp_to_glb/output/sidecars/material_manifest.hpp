#pragma once

#include "bsp_to_glb/assets/material_table.hpp"
#include "bsp_to_glb/core/json_writer.hpp"

namespace bsp_to_glb::output {

/// `table` must be of `Depth::Manifest`. With a texture package in the run, each texture that was
/// found names its place in the package's sources.
void writeMaterialManifest(JsonWriter& json, const assets::MaterialTable& table,
                           bool hasTexturePackage);

/// The `provenance` field of a file; null is an unresolved one.
void writeProvenance(JsonWriter& json, const assets::AssetFile* file);

/// The `crc32` field and, if the content was hashed, `contentHash`.
void writeDigest(JsonWriter& json, const assets::Digest& digest);

}  // namespace bsp_to_glb::output
