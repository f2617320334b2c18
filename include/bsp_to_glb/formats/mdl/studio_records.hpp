#pragma once

#include "bsp_to_glb/core/skinned_mesh.hpp"
#include "bsp_to_glb/formats/mdl/records.hpp"

namespace bsp_to_glb::mdl::studio {

// The records of an .mdl file, versions 44 to 49. Layouts and names follow studio.h in Valve's
// Source SDK, and each comment starts with the record's name there.

/// mstudiovertanim_t: how a flex moves one vertex.
struct FlexVertex : Record {
  static constexpr std::size_t kSize = 16;
  /// Within its mesh.
  std::uint16_t vertex() const { return bytes().u16(0); }
  /// From 0, where it follows the flex's first descriptor, to 255, where it follows the pair.
  std::uint8_t side() const { return bytes().u8(3); }
  /// Three half floats each, or three fixed-point numbers if the header says so.
  ByteView positionOffset() const { return bytes().slice(4, 6); }
  ByteView normalOffset() const { return bytes().slice(10, 6); }
  /// Only in a flex with wrinkles.
  std::int16_t wrinkle() const { return bytes().i16(16); }
};

/// mstudioflex_t: what one morph target does to one mesh.
struct Flex : Record {
  static constexpr std::size_t kSize = 60;
  std::uint32_t descriptor() const { return bytes().u32(0); }
  /// The descriptor's values at which the flex starts, is full, starts to fade, and is gone.
  Vec4 thresholds() const { return bytes().vec4(4); }
  /// The descriptor of the other half of the face, or 0.
  std::uint32_t pair() const { return bytes().u32(28); }
  bool hasWrinkles() const { return bytes().u8(32) == 1; }
  RecordArray<FlexVertex> vertices() const {
    return array<FlexVertex>(20, 24, FlexVertex::kSize + (hasWrinkles() ? 2 : 0));
  }
};

/// mstudioflexdesc_t
struct FlexDescriptor : Record {
  static constexpr std::size_t kSize = 4;
  std::string_view name() const { return textAt(0); }
};

/// mstudioflexcontroller_t: a slider, which reaches flexes through the rules.
struct FlexController : Record {
  static constexpr std::size_t kSize = 20;
  std::string_view type() const { return textAt(0); }
  std::string_view name() const { return textAt(4); }
  float minimum() const { return bytes().f32(12); }
  float maximum() const { return bytes().f32(16); }
};

/// mstudioflexop_t
struct FlexOperation : Record {
  static constexpr std::size_t kSize = 8;
  std::int32_t code() const { return bytes().i32(0); }
  std::uint32_t operandBits() const { return bytes().u32(4); }
};

/// mstudioflexrule_t: a stack program that gives a descriptor its value.
struct FlexRule : Record {
  static constexpr std::size_t kSize = 12;
  std::int32_t descriptor() const { return bytes().i32(0); }
  RecordArray<FlexOperation> operations() const { return array<FlexOperation>(4, 8); }
};

/// mstudioeyeball_t. Its vectors are in the space of its bone.
struct Eyeball : Record {
  static constexpr std::size_t kSize = 172;
  std::uint32_t bone() const { return bytes().u32(4); }
  Vec3 centre() const { return bytes().vec3(8); }
  Vec3 up() const { return bytes().vec3(28); }
  Vec3 forward() const { return bytes().vec3(40); }
  /// Repeats of the iris texture to a unit.
  float irisScale() const { return bytes().f32(60); }
};

/// mstudiomesh_t: the vertices of one material.
struct Mesh : Record {
  static constexpr std::size_t kSize = 116;
  std::uint32_t material() const { return bytes().u32(0); }
  std::uint32_t vertexCount() const { return bytes().u32(8); }
  /// Counted from its model's first vertex.
  std::uint32_t firstVertex() const { return bytes().u32(12); }
  RecordArray<Flex> flexes() const { return array<Flex>(16, 20); }
  bool isEye() const { return bytes().i32(24) == 1; }
  /// Among its model's eyeballs.
  std::uint32_t eyeball() const { return bytes().u32(28); }
};

/// mstudiomodel_t: one of the alternatives of a body part.
struct Model : Record {
  static constexpr std::size_t kSize = 148;
  std::string_view name() const { return bytes().text(0, 64); }
  RecordArray<Mesh> meshes() const { return array<Mesh>(72, 76); }
  std::uint32_t vertexCount() const { return bytes().u32(80); }
  RecordArray<Eyeball> eyeballs() const { return array<Eyeball>(100, 104); }
  /// In bytes, among the vertices of the .vvd file.
  std::uint32_t vertexOffset() const { return bytes().u32(84); }
};

/// mstudiobodyparts_t
struct BodyPart : Record {
  static constexpr std::size_t kSize = 16;
  std::string_view name() const { return textAt(0); }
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
  Transform poseToBone() const { return matrixAt(96); }
  Vec4 alignment() const { return bytes().vec4(144); }
  std::int32_t flags() const { return bytes().i32(160); }
  std::int32_t contents() const { return bytes().i32(180); }
};

/// mstudioattachment_t
struct Attachment : Record {
  static constexpr std::size_t kSize = 92;
  std::string_view name() const { return textAt(0); }
  std::uint32_t flags() const { return bytes().u32(4); }
  std::uint32_t bone() const { return bytes().u32(8); }
  Transform onBone() const { return matrixAt(12); }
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
  std::size_t frameSize() const { return bytes().u32(8); }
  /// A byte of the flags above for each bone.
  ByteView boneFlags(std::size_t boneCount) const { return bytes().slice(24, boneCount); }
};

/// mstudioanimsections_t: where a run of frames is.
struct Section : Record {
  static constexpr std::size_t kSize = 8;
  /// 0 is the .mdl file itself, -1 is nowhere, and the others are in its .ani file.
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

  std::string_view name() const { return textAt(4); }
  float framesPerSecond() const { return bytes().f32(8); }
  std::uint32_t flags() const { return bytes().u32(12); }
  bool has(std::uint32_t flag) const { return (flags() & flag) != 0; }
  std::uint32_t frameCount() const { return bytes().u32(16); }
  std::int32_t ikRuleCount() const { return bytes().i32(60); }
  std::int32_t localHierarchyCount() const { return bytes().i32(72); }
  /// Coarse frames that the game shows while it waits for the .ani file.
  std::int16_t zeroFrameCount() const { return bytes().i16(90); }
  /// 0 if the animation is not cut into sections.
  std::uint32_t framesPerSection() const { return bytes().u32(84); }
  /// The place of all frames, if there are no sections.
  Section whole() const { return {after(52)}; }
  Section section(std::size_t index) const {
    return {follow(80).after(static_cast<std::ptrdiff_t>(index * Section::kSize))};
  }
};

/// mstudioanimblock_t: a range of the .ani file.
struct AnimationBlock : Record {
  static constexpr std::size_t kSize = 8;
  std::uint32_t start() const { return bytes().u32(0); }
};

/// mstudioposeparamdesc_t
struct PoseParameter : Record {
  static constexpr std::size_t kSize = 20;
  std::string_view name() const { return textAt(0); }
};

/// mstudioautolayer_t: a sequence that the game plays on top of another.
struct AutoLayer : Record {
  static constexpr std::size_t kSize = 24;
  std::int16_t sequence() const { return bytes().i16(0); }
  std::int16_t poseParameter() const { return bytes().i16(2); }
  std::int32_t flags() const { return bytes().i32(4); }
  /// Where it starts, is full, starts to fade, and is gone.
  Vec4 ramp() const { return bytes().vec4(8); }
};

/// mstudioiklock_t
struct IkLock : Record {
  static constexpr std::size_t kSize = 32;
  std::int32_t chain() const { return bytes().i32(0); }
  float positionWeight() const { return bytes().f32(4); }
  float localRotationWeight() const { return bytes().f32(8); }
  std::int32_t flags() const { return bytes().i32(12); }
};

/// mstudioseqdesc_t: a grid of animations, with a pose parameter along each of its two axes.
struct Sequence : Record {
  static constexpr std::size_t kSize = 212;
  static constexpr std::uint32_t kLoops = 0x1;
  static constexpr std::uint32_t kDelta = 0x4;
  /// It plays on top of every other sequence.
  static constexpr std::uint32_t kAutoplay = 0x8;
  static constexpr std::uint32_t kDeltaComesLast = 0x10;
  /// An included model has the real sequence.
  static constexpr std::uint32_t kDeclaredOnly = 0x800;

  std::string_view label() const { return textAt(4); }
  std::string_view activity() const { return textAt(8); }
  std::uint32_t flags() const { return bytes().u32(12); }
  bool has(std::uint32_t flag) const { return (flags() & flag) != 0; }
  std::int32_t activityNumber() const { return bytes().i32(16); }
  std::int32_t activityWeight() const { return bytes().i32(20); }
  std::int32_t eventCount() const { return bytes().i32(24); }
  RecordArray<AutoLayer> autoLayers() const { return array<AutoLayer>(148, 152); }
  RecordArray<IkLock> ikLocks() const { return array<IkLock>(164, 168); }
  int cellCount(std::size_t axis) const { return bytes().i16(68 + 4 * axis); }
  /// Among the model's pose parameters, or past them if the axis has none.
  std::uint32_t parameter(std::size_t axis) const { return bytes().u32(76 + 4 * axis); }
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
  std::string_view name() const { return bytes().text(12, 64); }
  Vec3 eyePosition() const { return bytes().vec3(80); }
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
  RecordArray<Attachment> attachments() const { return array<Attachment>(240, 244); }
  RecordArray<FlexDescriptor> flexDescriptors() const { return array<FlexDescriptor>(260, 264); }
  RecordArray<FlexController> flexControllers() const { return array<FlexController>(268, 272); }
  RecordArray<FlexRule> flexRules() const { return array<FlexRule>(276, 280); }
  RecordArray<PoseParameter> poseParameters() const { return array<PoseParameter>(300, 304); }
  bool hasFixedPointFlexes() const { return (flags() & 0x4000) != 0; }
  /// The size of one step of a flex's fixed-point numbers.
  float flexScale() const { return (flags() & 0x200000) != 0 ? bytes().f32(392) : 1.0F / 4096; }
  RecordArray<Include> includes() const { return array<Include>(336, 340); }
  std::string_view aniPath() const { return textAt(348); }
  RecordArray<AnimationBlock> animationBlocks() const { return array<AnimationBlock>(352, 356); }
};

}  // namespace bsp_to_glb::mdl::studio
