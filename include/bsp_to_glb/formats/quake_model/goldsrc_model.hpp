#pragma once

#include "bsp_to_glb/core/skinned_mesh.hpp"
#include "bsp_to_glb/formats/quake/textures.hpp"
#include "bsp_to_glb/formats/table.hpp"

// GoldSrc's .mdl. These types point into the files that they were read from.
namespace bsp_to_glb::goldsrc {

struct Texture {
  quake::IndexedTexture picture;
  /// The game computes its coordinates from the normal and the view.
  bool chrome = false;
  bool fullbright = false;
  bool additive = false;
  /// The palette's last colour is clear.
  bool masked = false;
};

/// They are in the model itself, or else in `<name>T.mdl`.
struct Textures {
  std::vector<Texture> all;
  /// For each skin, the index in `all` that fills each of the meshes' slots.
  std::vector<std::vector<std::uint16_t>> skins;

  /// Null if there is no such skin or slot.
  const Texture* find(std::size_t skin, std::size_t slot) const;
};

struct Sequence {
  std::string_view name;
  float framesPerSecond = 30;
  std::size_t frameCount = 1;
  /// Its data is in the model if this is 0, in `<name>01.mdl` if it is 1, and so on.
  std::uint32_t group = 0;
  std::size_t dataOffset = 0;
  /// Versions of the motion between which the game mixes, such as to aim up or down.
  std::size_t blendCount = 1;
  /// How far along each of the two blend axes the value 0 lies, from 0 to 1.
  Vec2 neutralBlend{0};
  /// The game holds `motionBone` at 0 on each axis whose bit is set here, X being 1.
  std::uint32_t motionAxes = 0;
  std::size_t motionBone = 0;
};

/// A bone has six channels: a position, and angles about X, Y and Z in radians. The value of each
/// is its default, plus a stored sample times its scale.
struct BoneChannels {
  std::array<Vec3, 2> defaults{};
  std::array<Vec3, 2> scales{};
};

struct BodyPart {
  std::string_view name;
  /// An entity's `body`, divided by this, chooses among the variants.
  std::uint32_t base = 1;
  Table<ByteView> variants;
};

struct Model {
  ByteView file;
  std::vector<Bone> bones;
  std::vector<BoneChannels> channels;  // by bone
  std::vector<Attachment> attachments;
  std::vector<Sequence> sequences;
  std::vector<BodyPart> bodyParts;
};

Model readModel(ByteSpan file);
/// Empty for a model whose textures are in another file.
Textures readTextures(ByteSpan file);

/// A mesh for each slot that `body` uses, in the bind pose. The file gives coordinates in texels,
/// so they are for the sizes of that skin's textures.
std::vector<SkinnedMesh> buildMeshes(const Model& model, std::uint32_t body,
                                     const Textures& textures, std::size_t skin);

/// The first `frameCount` frames, with the blend axes at 0. `data` is the file of its group.
std::vector<Pose> readPoses(const Model& model, const Sequence& sequence, ByteSpan data,
                            std::size_t frameCount);

}  // namespace bsp_to_glb::goldsrc
