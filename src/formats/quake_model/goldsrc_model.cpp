#include "bsp_to_glb/formats/quake_model/goldsrc_model.hpp"

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/formats/quake_model/fields.hpp"

namespace bsp_to_glb::goldsrc {
namespace {

/// A list that the header gives as a count, followed by an offset.
struct Section {
  std::string_view name;
  std::size_t countAt = 0;
  std::size_t recordSize = 0;
  std::size_t limit = 0;
};

constexpr Section kBones{"bones", 140, 112, limits::kModelBones};
constexpr Section kSequences{"sequences", 164, 176, limits::kGoldSrcSequences};
constexpr Section kTextures{"textures", 180, 80, limits::kModelTextures};
constexpr Section kBodyParts{"body parts", 204, 76, limits::kModelPieces};
constexpr Section kAttachments{"attachments", 212, 88, limits::kModelBones};

constexpr std::size_t kShortNameSize = 32;
constexpr std::size_t kLongNameSize = 64;

Table<ByteView> recordsAt(ByteView file, std::string_view name, std::size_t offset,
                          std::size_t count, std::size_t size) {
  if (count == 0) return {};
  return {ByteView(name, file.bytes()).records(offset, count, size), size,
          [](ByteView record) { return record; }};
}

Table<ByteView> recordsOf(ByteView file, const Section& section) {
  const std::size_t count = file.u32(section.countAt);
  requireAtMost(count, section.limit, section.name);
  return recordsAt(file, section.name, file.u32(section.countAt + 4), count, section.recordSize);
}

void readBones(Model& model) {
  std::vector<Transform> boneToModel;
  for (const ByteView record : recordsOf(model.file, kBones)) {
    const std::int32_t parent = record.i32(32);
    if (parent < -1 || parent >= std::ssize(model.bones))
      fail("bone {}: its parent, {}, is not an earlier bone", model.bones.size(), parent);
    const BoneChannels channels{
        .defaults = {quake::boundedVec3(record, 64), quake::boundedVec3(record, 76)},
        .scales = {quake::boundedVec3(record, 88), quake::boundedVec3(record, 100)}};
    const BonePose pose{.position = channels.defaults[0],
                        .rotation = glm::quat(channels.defaults[1])};
    const glm::mat3 axes = glm::mat3_cast(pose.rotation);
    const Transform local{.axes = {axes[0], axes[1], axes[2]}, .origin = pose.position};
    boneToModel.push_back(parent < 0 ? local : boneToModel[parent] * local);
    model.channels.push_back(channels);
    model.bones.push_back({.name = std::string(record.text(0, kShortNameSize)),
                           .parent = parent,
                           .bindPose = pose,
                           .inverseBind = boneToModel.back().rigidInverse()});
  }
  if (model.bones.empty()) fail("the model has no bones");
}

Sequence readSequence(ByteView record) {
  constexpr float kSlowest = 0.001F;
  constexpr float kFastest = 10'000;
  const Vec2 blendStart = record.vec2(136);
  const Vec2 neutral = blendStart / (blendStart - record.vec2(144));
  Sequence sequence{.name = record.text(0, kShortNameSize),
                    .frameCount = std::max(record.u32(56), 1U),
                    .group = record.u32(156),
                    .dataOffset = record.u32(124),
                    .blendCount = std::max(record.u32(120), 1U),
                    .neutralBlend = {saturate(neutral.x), saturate(neutral.y)},
                    .motionAxes = record.u32(68),
                    .motionBone = record.u32(72)};
  // A still pose often has a rate of 0.
  const float rate = record.f32(32);
  if (rate >= kSlowest && rate <= kFastest) sequence.framesPerSecond = rate;
  return sequence;
}

/// The game knows attachments by number, and its compiler leaves their names empty.
Attachment readAttachment(ByteView record, std::size_t index, std::size_t boneCount) {
  const std::string_view name = record.text(0, kShortNameSize);
  const std::size_t bone = record.u32(36);
  if (bone >= boneCount) fail("attachment {}: there is no bone {}", index, bone);
  return {.name = name.empty() ? fmt::format("attachment_{}", index) : std::string(name),
          .bone = bone,
          .onBone = {.origin = quake::boundedVec3(record, 40)}};
}

Texture readTexture(ByteView file, ByteView record) {
  constexpr std::size_t kPaletteSize = 768;
  const std::uint32_t flags = record.u32(64);
  const glm::uvec2 size = quake::readTextureSize(record, 68);
  const std::size_t offset = record.u32(76);
  const ByteView indices = file.records(offset, size.y, size.x);
  return {.picture = {.name = record.text(0, kLongNameSize),
                      .size = size,
                      .indices = indices.bytes(),
                      .palette = file.slice(offset + indices.size(), kPaletteSize).bytes()},
          .chrome = (flags & 0x2) != 0,
          .fullbright = (flags & 0x4) != 0,
          .additive = (flags & 0x20) != 0,
          .masked = (flags & 0x40) != 0};
}

}  // namespace

const Texture* Textures::find(std::size_t skin, std::size_t slot) const {
  return skin < skins.size() && slot < skins[skin].size() ? &all[skins[skin][slot]] : nullptr;
}

Model readModel(ByteSpan file) {
  constexpr std::size_t kVariantSize = 112;
  Model model{.file = {"GoldSrc model", file}};
  readBones(model);
  for (const ByteView record : recordsOf(model.file, kSequences))
    model.sequences.push_back(readSequence(record));
  for (const ByteView record : recordsOf(model.file, kAttachments))
    model.attachments.push_back(
        readAttachment(record, model.attachments.size(), model.bones.size()));
  for (const ByteView record : recordsOf(model.file, kBodyParts)) {
    model.bodyParts.push_back(
        {.name = record.text(0, kLongNameSize),
         .base = std::max(record.u32(68), 1U),
         .variants = recordsAt(model.file, "variants of a body part", record.u32(72),
                               record.u32(64), kVariantSize)});
  }
  return model;
}

Textures readTextures(ByteSpan file) {
  const ByteView bytes("GoldSrc model", file);
  Textures textures;
  std::size_t texels = 0;
  for (const ByteView record : recordsOf(bytes, kTextures)) {
    textures.all.push_back(
        within("texture", textures.all.size(), [&] { return readTexture(bytes, record); }));
    texels += textures.all.back().picture.indices.size();
  }
  if (textures.all.empty()) return textures;
  // Textures that shared their bytes could make a small file decode to any size.
  if (texels > file.size()) fail("its textures have more texels than the file has bytes");

  const std::size_t slotCount = bytes.u32(192);
  const std::size_t skinCount = bytes.u32(196);
  requireAtMost(slotCount, limits::kModelTextures, "texture slots");
  requireAtMost(skinCount, limits::kQuakeModelSkins, "skins");
  if (slotCount == 0) return textures;
  for (const ByteView row : recordsAt(bytes, "skins", bytes.u32(200), skinCount, 2 * slotCount)) {
    std::vector<std::uint16_t>& skin = textures.skins.emplace_back();
    for (std::size_t slot = 0; slot < slotCount; ++slot) {
      skin.push_back(row.u16(2 * slot));
      if (skin.back() >= textures.all.size()) fail("skins: there is no texture {}", skin.back());
    }
  }
  return textures;
}

}  // namespace bsp_to_glb::goldsrc
