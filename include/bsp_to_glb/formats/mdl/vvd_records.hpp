#pragma once

#include "bsp_to_glb/formats/mdl/records.hpp"

namespace bsp_to_glb::mdl::vvd {

// The records of a .vvd file, which holds a model's vertices. Layouts follow studio.h in Valve's
// Source SDK.

/// mstudiovertex_t. A model has many, so this is a bare view of its bytes.
struct Vertex {
  static constexpr std::size_t kSize = 48;
  ByteView bytes;

  float weight(std::size_t slot) const { return bytes.f32(4 * slot); }
  std::uint8_t bone(std::size_t slot) const { return bytes.u8(12 + slot); }
  std::uint8_t boneCount() const { return bytes.u8(15); }
  Vec3 position() const { return bytes.vec3(16); }
  Vec3 normal() const { return bytes.vec3(28); }
  Vec2 uv() const { return bytes.vec2(40); }
};

/// vertexFileFixup_t. A file with several LODs is sorted by LOD, and its fixups list the ranges of
/// vertices in the order of the meshes.
struct Fixup : Record {
  static constexpr std::size_t kSize = 12;
  std::uint32_t firstVertex() const { return bytes().u32(4); }
  std::uint32_t vertexCount() const { return bytes().u32(8); }
};

/// vertexFileHeader_t
struct Header : Record {
  explicit Header(ByteSpan file) : Record(ByteView("VVD", file)) {}

  bool hasSignature() const { return bytes().startsWith("IDSV"); }
  std::int32_t version() const { return bytes().i32(4); }
  std::int32_t checksum() const { return bytes().i32(8); }
  ByteView vertices() const { return array<Vertex>(16, 56).bytes(); }
  /// Four floats for each vertex. Empty if the file has none.
  ByteView tangents() const {
    return bytes().u32(60) == 0 ? ByteView() : array<Record>(16, 60, sizeof(Vec4)).bytes();
  }
  RecordArray<Fixup> fixups() const { return array<Fixup>(48, 52); }
};

}  // namespace bsp_to_glb::mdl::vvd
