#pragma once

#include "bsp_to_glb/importers/import_options.hpp"
#include "bsp_to_glb/importers/source_bsp/faces.hpp"

namespace bsp_to_glb::importers::source {

/// The pair of lumps that a run takes its faces and their light from.
struct LightSet {
  bsp::Lump faces = bsp::Lump::Faces;
  std::optional<bsp::Lump> lighting;

  bool isHdr() const { return lighting == bsp::Lump::LightingHdr; }
};

LightSet chooseLightSet(const bsp::Map& map, LightSetChoice choice);

/// Where a lit face's samples lie. A sample is four bytes: red, green, blue and a signed exponent.
struct FaceLight {
  std::uint32_t face;
  glm::uvec2 size;  // in luxels
  std::uint32_t styleCount;
  bool bumped;
  std::size_t offset;

  /// The flat block, then three directional ones if the face is bumped.
  std::size_t layerCount() const { return bumped ? 4 : 1; }
  std::size_t blockBytes() const { return std::size_t{4} * size.x * size.y; }
};

/// The lit faces of a map. Their blocks are checked against the lump without unpacking it.
class FaceLights {
 public:
  FaceLights(const BspFaces& faces, const LightSet& set);

  const LightSet& set() const { return set_; }
  /// Ascending by face.
  const std::vector<FaceLight>& all() const { return lights_; }
  /// The place of a face in `all`, if it is lit.
  std::optional<std::size_t> find(std::size_t face) const;
  /// Rows of samples, first row first. `slot` counts the face's own styles.
  ByteSpan block(const FaceLight& light, std::size_t slot, std::size_t layer) const;

 private:
  std::size_t blockOffset(const FaceLight& light, std::size_t slot, std::size_t layer) const;

  const bsp::Map& map_;
  LightSet set_;
  std::vector<FaceLight> lights_;
  std::vector<std::int32_t> placeOfFace_;
  std::size_t spareBlocksPerStyle_ = 0;
};

/// Whether the compiler found no light source, and so left every lightmap black. The game shows
/// such a map at full brightness.
bool isBakedWithoutLights(const FaceLights& lights, const bsp::Map& map);

}  // namespace bsp_to_glb::importers::source
