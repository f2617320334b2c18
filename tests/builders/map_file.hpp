#pragma once

#include <array>
#include <string>

#include "bsp_to_glb/core/byte_writer.hpp"

namespace bsp_to_glb::test {

/// The numbers of the lumps that the builder writes.
namespace lumps {
constexpr std::size_t kEntities = 0, kPlanes = 1, kTexdata = 2, kVertices = 3, kVisibility = 4,
                      kNodes = 5, kTexinfo = 6, kFaces = 7, kLighting = 8, kLeaves = 10,
                      kEdges = 12, kSurfedges = 13, kModels = 14, kWorldLights = 15,
                      kLeafFaces = 16, kLeafBrushes = 17, kBrushes = 18, kBrushSides = 19,
                      kAreas = 20, kDispInfo = 26, kPhysics = 29, kNormals = 30,
                      kNormalIndices = 31, kDispVertices = 33, kGame = 35, kPrimitives = 37,
                      kPrimitiveVertices = 38, kPrimitiveIndices = 39, kPakfile = 40,
                      kNameData = 43, kNameTable = 44, kOverlays = 45, kDispTags = 48,
                      kWaterOverlays = 50, kAmbientIndexHdr = 51, kAmbientIndex = 52,
                      kLightingHdr = 53, kWorldLightsHdr = 54, kAmbientSamplesHdr = 55,
                      kAmbientSamples = 56, kFacesHdr = 58;
}  // namespace lumps

struct MapEncoding {
  std::int32_t version = 20;  // 19 to 21, INFRA's 22 or Strata's 25
  bool left4Dead2Order = false;
  bool lzmaLumps = false;
  bool lzmaGameLumps = false;

  bool isStrata() const { return version == 25; }
};

struct MapLump {
  ByteWriter data;
  std::int32_t version = 0;
};

struct MapGameLump {
  std::string id;  // as it is spoken: "sprp"
  std::uint16_t version = 0;
  Bytes data;
};

/// A map as lumps, which a test may replace or damage before it asks for the bytes.
struct MapFile {
  MapEncoding format;
  std::array<MapLump, 64> lumps;
  /// They make up lump 35, unless that has data of its own.
  std::vector<MapGameLump> gameLumps;
  std::int32_t revision = 1;

  MapFile& replace(std::size_t lump, ByteSpan bytes);
  /// Overwrites as many bytes as `value` has.
  template <class Value>
  MapFile& set(std::size_t lump, std::size_t at, const Value& value) {
    lumps.at(lump).data.set(at, value);
    return *this;
  }

  Bytes bytes() const;
  /// An .lmp file that puts this map's `lump` into another.
  Bytes patch(std::size_t lump) const;
};

}  // namespace bsp_to_glb::test
