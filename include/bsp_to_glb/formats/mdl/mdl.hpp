#pragma once

#include <string>

#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/skinned_mesh.hpp"

namespace bsp_to_glb::mdl {

enum class Flag : std::uint32_t {
  ForceOpaque = 0x4,
  StaticProp = 0x10,
  HasShadowLod = 0x40,
};

/// The vertices of one material.
struct MeshRange {
  std::uint32_t material = 0;   // a column of the skin table
  std::size_t firstVertex = 0;  // in the .vvd file
  std::size_t vertexCount = 0;
};

/// One of a body part's alternatives, which the format calls a model. It may be empty.
struct Variant {
  std::vector<MeshRange> meshes;
};

struct BodyPart {
  std::int32_t base = 1;  // at least 1
  std::vector<Variant> variants;

  /// The variant that an entity's body value shows.
  std::size_t choice(std::int32_t body) const {
    return body > 0 && !variants.empty() ? body / base % variants.size() : 0;
  }
};

/// An .mdl file. Vertices are in its .vvd file, and triangles in its .vtx file.
struct Model {
  Blob file;  // names point into it, and animations are read from it on demand
  std::int32_t version = 0;
  std::int32_t checksum = 0;
  std::uint32_t flags = 0;
  // In model space, and finite. The view box is all zero unless the author set one.
  Box hull;
  Box view;
  Vec3 illuminationPosition{0};

  std::vector<BodyPart> bodyParts;
  std::vector<std::string_view> textures;
  std::vector<std::string_view> textureFolders;
  std::size_t skinCount = 0;
  std::size_t skinWidth = 0;
  ByteView skinTable;  // for each skin, a 16-bit texture index for each column

  bool has(Flag flag) const { return (flags & static_cast<std::uint32_t>(flag)) != 0; }
  /// False for a file that only holds animations or bones, which needs no .vvd or .vtx.
  bool hasMeshes() const;
  /// Among `textures`, or past them if the skin names none. A skin out of range is skin 0.
  std::size_t textureOf(std::uint32_t material, std::int32_t skin) const;
  /// The names, relative to materials/, that a mesh's material may have under a skin, in search
  /// order. A skin out of range is skin 0. Empty if the skin names no texture.
  std::vector<std::string> materialCandidates(std::uint32_t material, std::int32_t skin) const;
};

/// Reads versions 44 to 49; others are `Unsupported`.
Model readModel(Blob file);

/// Throws if a bone comes before its parent, or has a number that is out of range.
std::vector<Bone> readSkeleton(const Model& model);

/// Whether a number of a model is small enough that posing cannot make it overflow.
inline bool isInModelRange(const Vec4& numbers) {
  constexpr float kLargest = 1e9F;
  return glm::all(glm::lessThan(glm::abs(numbers), Vec4(kLargest)));
}
inline bool isInModelRange(const Transform& transform) {
  const auto& [x, y, z] = transform.axes;
  return isInModelRange(
      Vec4(glm::abs(x) + glm::abs(y) + glm::abs(z) + glm::abs(transform.origin), 0));
}
inline bool isInModelRange(const BonePose& pose) {
  const glm::quat& turn = pose.rotation;
  return isInModelRange(Vec4(pose.position, 0)) &&
         isInModelRange(Vec4(turn.x, turn.y, turn.z, turn.w));
}

}  // namespace bsp_to_glb::mdl
