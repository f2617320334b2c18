#pragma once

#include "bsp_to_glb/formats/mdl/records.hpp"

namespace bsp_to_glb::mdl::vtx {

// The records of a .vtx file, which holds a model's triangles. Layouts follow optimize.h in Valve's
// Source SDK. Many version 49 models make groups and strips longer, with nothing to mark it, so
// the lists of those take the `extraSize` to try.

/// StripHeader_t
struct Strip : Record {
  static constexpr std::size_t kSize = 27;
  std::uint32_t indexCount() const { return bytes().u32(0); }
  std::uint32_t firstIndex() const { return bytes().u32(4); }
  /// Otherwise it is a list of triangles.
  bool isTriangleStrip() const { return (bytes().u8(18) & 0x2) != 0; }
};

/// Vertex_t. A model has many, so they are read in place.
struct Vertices {
  static constexpr std::size_t kSize = 9;
  ByteView bytes;

  std::size_t size() const { return bytes.size() / kSize; }
  /// Its number within its mesh's range of the .vvd file.
  std::uint16_t meshVertex(std::size_t index) const { return bytes.u16(index * kSize + 4); }
};

/// StripGroupHeader_t
struct StripGroup : Record {
  static constexpr std::size_t kSize = 25;
  Vertices vertices() const { return {array<Vertices>(0, 4).bytes()}; }
  /// 16 bits each.
  RecordArray<Record> indices() const { return array<Record>(8, 12, 2); }
  RecordArray<Strip> strips(std::size_t extraSize) const {
    return array<Strip>(16, 20, Strip::kSize + extraSize);
  }
};

/// MeshHeader_t
struct Mesh : Record {
  static constexpr std::size_t kSize = 9;
  RecordArray<StripGroup> groups(std::size_t extraSize) const {
    return array<StripGroup>(0, 4, StripGroup::kSize + extraSize);
  }
};

/// ModelLODHeader_t
struct Lod : Record {
  static constexpr std::size_t kSize = 12;
  RecordArray<Mesh> meshes() const { return array<Mesh>(0, 4); }
  float switchPoint() const { return bytes().f32(8); }
};

/// ModelHeader_t
struct Model : Record {
  static constexpr std::size_t kSize = 8;
  RecordArray<Lod> lods() const { return array<Lod>(0, 4); }
};

/// BodyPartHeader_t
struct BodyPart : Record {
  static constexpr std::size_t kSize = 8;
  RecordArray<Model> models() const { return array<Model>(0, 4); }
};

/// MaterialReplacementHeader_t: a material that one LOD draws in place of the model's.
struct Replacement : Record {
  static constexpr std::size_t kSize = 6;
  std::uint16_t texture() const { return bytes().u16(0); }
  std::string_view name() const { return textAt(2); }
};

/// MaterialReplacementListHeader_t
struct ReplacementList : Record {
  static constexpr std::size_t kSize = 8;
  RecordArray<Replacement> replacements() const { return array<Replacement>(0, 4); }
};

/// FileHeader_t
struct Header : Record {
  explicit Header(ByteSpan file) : Record(ByteView("VTX", file)) {}

  std::int32_t version() const { return bytes().i32(0); }
  std::int32_t checksum() const { return bytes().i32(16); }
  std::int32_t lodCount() const { return bytes().i32(20); }
  bool hasReplacementLists() const { return bytes().u32(24) != 0; }
  /// One for each LOD.
  RecordArray<ReplacementList> replacementLists() const { return array<ReplacementList>(20, 24); }
  RecordArray<BodyPart> bodyParts() const { return array<BodyPart>(28, 32); }
};

}  // namespace bsp_to_glb::mdl::vtx
