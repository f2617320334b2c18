#pragma once

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/formats/phy/phy.hpp"

namespace bsp_to_glb::output {

struct PhysicsCounts {
  std::size_t models = 0;
  std::size_t solids = 0;
  std::size_t shapes = 0;  // the solids that are decoded
  std::size_t convexes = 0;
  std::size_t vertices = 0;
  std::size_t faces = 0;
};

PhysicsCounts countPhysics(std::span<const phy::Model> models);

/// The static physics binary: a header, and tables of shapes, convexes, vertices and faces.
Blob encodePhysicsBinary(std::span<const phy::Model> models);

/// The manifest of `models`, whose `encodePhysicsBinary` is `binary`.
void writePhysicsManifest(JsonWriter& json, std::span<const phy::Model> models, ByteSpan binary,
                          std::int32_t bspVersion);
/// The manifest's `stats` object.
void writePhysicsStats(JsonWriter& json, const PhysicsCounts& counts);

// The objects that the report on a .phy file shares with the manifest.
void writePhysicsBinaryInfo(JsonWriter& json, ByteSpan binary);
void writeSolidStatus(JsonWriter& json, const phy::Solid& solid);
void writeKeyData(JsonWriter& json, const phy::KeyData& keyData);

}  // namespace bsp_to_glb::output
