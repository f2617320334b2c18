#include <map>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/formats/quake_model/fields.hpp"
#include "bsp_to_glb/formats/quake_model/goldsrc_model.hpp"

namespace bsp_to_glb::goldsrc {
namespace {

/// One choice for a body part. Each position and normal is in the space of its one bone.
struct Variant {
  Variant(ByteView file, ByteView record)
      : meshes(file.records(record.u32(76), record.u32(72), kMeshSize)),
        positionBones(file.records(record.u32(84), record.u32(80), 1)),
        positions(file.records(record.u32(88), record.u32(80), sizeof(Vec3))),
        normalBones(file.records(record.u32(96), record.u32(92), 1)),
        normals(file.records(record.u32(100), record.u32(92), sizeof(Vec3))) {}

  static constexpr std::size_t kMeshSize = 20;
  ByteView meshes;
  ByteView positionBones;
  ByteView positions;
  ByteView normalBones;
  ByteView normals;
};

class BodyBuilder {
 public:
  BodyBuilder(const Model& model, const Textures& textures, std::size_t skin)
      : file_(model.file), textures_(textures), skin_(skin) {
    for (const Bone& bone : model.bones) boneToModel_.push_back(bone.inverseBind.rigidInverse());
  }

  void addVariant(ByteView record) {
    const bool isBlank = record.u32(72) == 0;
    if (isBlank) return;
    const Variant variant(file_, record);
    for (std::size_t at = 0; at < variant.meshes.size(); at += Variant::kMeshSize) {
      pieces_.spend(1);
      const std::uint32_t slot = variant.meshes.u32(at + 8);
      bySlot_[slot].material = slot;
      addStrips(variant, file_.from(variant.meshes.u32(at + 4)), bySlot_[slot]);
    }
  }

  std::vector<SkinnedMesh> finish() {
    std::vector<SkinnedMesh> meshes;
    for (auto& [slot, mesh] : bySlot_) {
      if (mesh.indices.empty()) continue;
      normaliseNormals(mesh);
      meshes.push_back(std::move(mesh));
    }
    return meshes;
  }

 private:
  /// Each run of corners starts with their count, which is negative for a fan. 0 ends the list.
  void addStrips(const Variant& variant, ByteView list, SkinnedMesh& mesh) {
    constexpr std::size_t kCornerSize = 8;
    std::map<std::uint64_t, std::uint32_t> vertexOfCorner;
    while (list.i16(0) != 0) {
      const bool isFan = list.i16(0) < 0;
      const std::size_t count = std::abs(list.i16(0));
      const ByteView corners = list.records(2, count, kCornerSize);
      list = list.from(2 + corners.size());
      indices_.spend(3 * count);
      for (std::size_t last = 2; last < count; ++last) {
        // The file's triangles are clockwise, and every other one of a strip is reversed.
        std::array triangle{isFan ? 0 : last - 2, last, last - 1};
        if (!isFan && last % 2 == 1) std::swap(triangle[1], triangle[2]);
        for (const std::size_t index : triangle) {
          const ByteView corner = corners.slice(index * kCornerSize, kCornerSize);
          const auto [found, isNew] = vertexOfCorner.try_emplace(
              corner.u64(0), static_cast<std::uint32_t>(mesh.positions.size()));
          if (isNew) addVertex(variant, corner, mesh);
          mesh.indices.push_back(found->second);
        }
      }
    }
  }

  const Transform& transformOf(std::size_t bone) const {
    if (bone >= boneToModel_.size()) fail("there is no bone {}", bone);
    return boneToModel_[bone];
  }

  void addVertex(const Variant& variant, ByteView corner, SkinnedMesh& mesh) {
    vertices_.spend(1);
    const std::size_t position = corner.u16(0);
    const std::size_t normal = corner.u16(2);
    const std::uint8_t bone = variant.positionBones.u8(position);
    const Vec3 direction =
        transformOf(variant.normalBones.u8(normal))
            .vector(unitOr(variant.normals.vec3(normal * sizeof(Vec3)), Vec3(0)));
    mesh.positions.push_back(
        transformOf(bone).point(quake::boundedVec3(variant.positions, position * sizeof(Vec3))));
    mesh.normals.push_back(direction);
    mesh.weights.push_back({.bones = {bone}});

    const Texture* texture = textures_.find(skin_, mesh.material);
    if (texture != nullptr && texture->chrome) {
      // As it is seen from the front. In its bind pose, a model faces -Y.
      mesh.uvs.push_back(0.5F + 0.5F * Vec2(direction.x, -direction.z));
    } else {
      const Vec2 size = texture != nullptr ? Vec2(texture->picture.size) : Vec2(1);
      mesh.uvs.push_back(Vec2(corner.i16(4), corner.i16(6)) / size);
    }
  }

  ByteView file_;
  const Textures& textures_;
  std::size_t skin_;
  std::vector<Transform> boneToModel_;
  std::map<std::uint32_t, SkinnedMesh> bySlot_;
  Budget pieces_{"meshes", limits::kModelPieces};
  Budget vertices_{"vertices", limits::kModelVertices};
  // Meshes may share their corners, but real ones do not, and a corner takes 8 bytes.
  Budget indices_{"indices", std::min(limits::kModelIndices, file_.size())};
};

}  // namespace

std::vector<SkinnedMesh> buildMeshes(const Model& model, std::uint32_t body,
                                     const Textures& textures, std::size_t skin) {
  BodyBuilder builder(model, textures, skin);
  for (std::size_t index = 0; index < model.bodyParts.size(); ++index) {
    const BodyPart& part = model.bodyParts[index];
    if (part.variants.empty()) continue;
    within("body part", index,
           [&] { builder.addVariant(part.variants[body / part.base % part.variants.size()]); });
  }
  return builder.finish();
}

}  // namespace bsp_to_glb::goldsrc
