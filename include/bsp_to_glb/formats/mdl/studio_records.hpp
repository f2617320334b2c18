#pragma once

#include "bsp_to_glb/core/skinned_mesh.hpp"
#include "bsp_to_glb/formats/mdl/records.hpp"

namespace bsp_to_glb::mdl::studio {

// The records of an .mdl file, versions 44 to 49. Layouts and names follow studio.h in Valve's
// Source SDK, and each comment starts with the record's name there.

/// mstudiomesh_t: the vertices of one material.
struct Mesh : Record {
  static constexpr std::size_t kSize = 116;
  std::uint32_t material() const { return bytes().u32(0); }
  std::uint32_t vertexCount() const { return bytes().u32(8); }
  /// Counted from its model's first vertex.
  std::uint32_t firstVertex() const { return bytes().u32(12); }
};

/// mstudiomodel_t: one of the alternatives of a body part.
struct Model : Record {
  static constexpr std::size_t kSize = 148;
  RecordArray<Mesh> meshes() const { return array<Mesh>(72, 76); }
  /// In bytes, among the vertices of the .vvd file.
  std::uint32_t vertexOffset() const { return bytes().u32(84); }
};

/// mstudiobodyparts_t
struct BodyPart : Record {
  static constexpr std::size_t kSize = 16;
  std::int32_t base() const { return bytes().i32(8); }
  RecordArray<Model> models() const { return array<Model>(4, 12); }
};

/// mstudiotexture_t, which despite its name names a material.
struct Texture : Record {
  static constexpr std::size_t kSize = 64;
  std::string_view name() const { return textAt(0); }
};

/// mstudiobone_t
struct Bone : Record {
  static constexpr std::size_t kSize = 216;
  std::string_view name() const { return textAt(0); }
  std::int32_t parent() const { return bytes().i32(4); }
  Vec3 position() const { return bytes().vec3(32); }
  glm::quat rotation() const { return {bytes().f32(56), bytes().vec3(44)}; }
  /// The same rotation, in radians about x, y and z.
  Vec3 eulerAngles() const { return bytes().vec3(60); }
  /// The size of one step of an animation's 16-bit values.
  Vec3 positionScale() const { return bytes().vec3(72); }
  Vec3 angleScale() const { return bytes().vec3(84); }
  /// Stored as three rows of four floats.
  Transform poseToBone() const {
    const std::array rows{bytes().vec4(96), bytes().vec4(112), bytes().vec4(128)};
    const auto column = [&](int i) { return Vec3(rows[0][i], rows[1][i], rows[2][i]); };
    return {{column(0), column(1), column(2)}, column(3)};
  }
};

/// mstudioanim_t: how one bone moves. The tracks of an animation form a linked list.
struct Track : Record {
  static constexpr unsigned kRawPosition = 0x1;
  static constexpr unsigned kRawRotation48 = 0x2;
  static constexpr unsigned kPositionStreams = 0x4;
  static constexpr unsigned kRotationStreams = 0x8;
  static constexpr unsigned kDelta = 0x10;
  static constexpr unsigned kRawRotation64 = 0x20;

  /// 255 in an animation without tracks.
  std::size_t bone() const { return bytes().u8(0); }
  bool has(unsigned flag) const { return (bytes().u8(1) & flag) != 0; }
  /// 0 in the last track.
  std::uint16_t nextOffset() const { return bytes().u16(2); }
  ByteView values() const { return bytes().from(4); }
};

/// mstudio_frame_anim_t: version 49's other form of an animation, stored frame by frame.
struct FrameData : Record {
  static constexpr unsigned kConstantPosition48 = 0x01;
  static constexpr unsigned kConstantRotation48 = 0x02;
  static constexpr unsigned kFramePosition48 = 0x04;
  static constexpr unsigned kFrameRotation48 = 0x08;
  static constexpr unsigned kFramePosition96 = 0x10;
  static constexpr unsigned kConstantPosition96 = 0x20;
  static constexpr unsigned kConstantSmallestThree = 0x40;
  static constexpr unsigned kFrameSmallestThree = 0x80;

  /// The values that never change.
  ByteView constants() const { return follow(0).bytes(); }
  ByteView frames() const { return follow(4).bytes(); }
  /// A byte of the flags above for each bone.
  ByteView boneFlags(std::size_t boneCount) const { return bytes().slice(24, boneCount); }
};

/// mstudioanimsections_t: where a run of frames is.
struct Section : Record {
  /// 0 is the .mdl file itself, and the others are in its .ani file.
  std::int32_t block() const { return bytes().i32(0); }
  /// From the animation's record, or from the start of the block.
  std::int32_t offset() const { return bytes().i32(4); }
};

/// mstudioanimdesc_t
struct Animation : Record {
  static constexpr std::size_t kSize = 100;
  static constexpr std::uint32_t kDelta = 0x4;
  static constexpr std::uint32_t kAllZeros = 0x20;
  static constexpr std::uint32_t kStoredByFrame = 0x40;

  bool has(std::uint32_t flag) const { return (bytes().u32(12) & flag) != 0; }
  /// 0 if the animation is not cut into sections.
  std::int32_t framesPerSection() const { return bytes().i32(84); }
  /// The place of all frames, if there are no sections.
  Section whole() const { return {after(52)}; }
  Section firstSection() const { return {follow(80)}; }
};

/// mstudioanimblock_t: a range of the .ani file.
struct AnimationBlock : Record {
  static constexpr std::size_t kSize = 8;
  std::uint32_t start() const { return bytes().u32(0); }
};

/// mstudioseqdesc_t: a grid of animations, with a pose parameter along each of its two axes.
struct Sequence : Record {
  static constexpr std::size_t kSize = 212;
  static constexpr std::uint32_t kDelta = 0x4;
  static constexpr std::uint32_t kDeltaComesLast = 0x10;
  /// An included model has the real sequence.
  static constexpr std::uint32_t kDeclaredOnly = 0x800;

  std::string_view label() const { return textAt(4); }
  std::string_view activity() const { return textAt(8); }
  bool has(std::uint32_t flag) const { return (bytes().u32(12) & flag) != 0; }
  int cellCount(std::size_t axis) const { return bytes().i16(68 + 4 * axis); }
  /// The values of an axis's pose parameter at its first cell and at its last.
  float parameterStart(std::size_t axis) const { return bytes().f32(84 + 4 * axis); }
  float parameterEnd(std::size_t axis) const { return bytes().f32(92 + 4 * axis); }
  std::size_t animationAt(std::size_t column, std::size_t row) const {
    return follow(60).bytes().u16(2 * (row * static_cast<std::uint16_t>(cellCount(0)) + column));
  }
  /// How much the sequence moves a bone, from 0 to 1.
  float boneWeight(std::size_t bone) const { return follow(156).bytes().f32(4 * bone); }
};

/// mstudiomodelgroup_t: a `$includemodel`.
struct Include : Record {
  static constexpr std::size_t kSize = 8;
  std::string_view path() const { return textAt(4); }
};

/// studiohdr_t
struct Header : Record {
  explicit Header(ByteSpan file) : Record(ByteView("MDL", file)) {}

  bool hasSignature() const { return bytes().startsWith("IDST"); }
  std::int32_t version() const { return bytes().i32(4); }
  std::int32_t checksum() const { return bytes().i32(8); }
  Vec3 illuminationPosition() const { return bytes().vec3(92); }
  Box hull() const { return {bytes().vec3(104), bytes().vec3(116)}; }
  Box view() const { return {bytes().vec3(128), bytes().vec3(140)}; }
  std::uint32_t flags() const { return bytes().u32(152); }
  RecordArray<Bone> bones() const { return array<Bone>(156, 160); }
  RecordArray<Animation> animations() const { return array<Animation>(180, 184); }
  RecordArray<Sequence> sequences() const { return array<Sequence>(188, 192); }
  RecordArray<Texture> textures() const { return array<Texture>(204, 208); }
  std::size_t textureFolderCount() const { return array<Record>(212, 216, 4).size(); }
  /// Unlike other names, these count from the start of the file.
  std::string_view textureFolder(std::size_t index) const {
    return textAt(bytes().u32(216) + 4 * index);
  }
  /// The table of skins has a row for each skin, with a 16-bit texture index in each column.
  std::size_t skinColumns() const { return bytes().u32(220); }
  RecordArray<Record> skins() const { return array<Record>(224, 228, 2 * skinColumns()); }
  RecordArray<BodyPart> bodyParts() const { return array<BodyPart>(232, 236); }
  RecordArray<Include> includes() const { return array<Include>(336, 340); }
  std::string_view aniPath() const { return textAt(348); }
  RecordArray<AnimationBlock> animationBlocks() const { return array<AnimationBlock>(352, 356); }
};

}  // namespace bsp_to_glb::mdl::studio
