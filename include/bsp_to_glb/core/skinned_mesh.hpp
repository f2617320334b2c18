#pragma once

#include <string>
#include <vector>

#include <glm/gtc/quaternion.hpp>

#include "bsp_to_glb/core/transform.hpp"

namespace bsp_to_glb {

// The parts of a model that are the same in every model format, in the model's own axes.

/// Relative to the parent bone.
struct BonePose {
  Vec3 position{0};
  glm::quat rotation{1, 0, 0, 0};
};

/// One for each bone of a skeleton.
using Pose = std::vector<BonePose>;

struct Bone {
  std::string name;
  /// An earlier bone, or -1 for a root.
  std::int32_t parent = -1;
  /// Its place in the pose in which the vertices are stored.
  BonePose bindPose;
  /// From a stored vertex to the bone's own space.
  Transform inverseBind;
};

/// The bones that one vertex follows.
struct BoneWeights {
  std::array<float, 3> weights{1, 0, 0};
  std::array<std::uint8_t, 3> bones{};
  std::uint8_t count = 1;
};

/// What one of a model's morph targets adds to the vertices of one mesh.
struct MorphOffsets {
  std::uint32_t target = 0;
  /// Ascending. The other two have an entry for each.
  std::vector<std::uint32_t> vertices;
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
};

/// A named point on a model.
struct Attachment {
  std::string name;
  std::size_t bone = 0;
  Transform onBone;
};

/// One of a model's animations. Its frames are evenly spaced, and the last is its end.
struct Clip {
  std::string name;
  float framesPerSecond = 30;
  /// Whether the model says that the game plays it over and over.
  bool loops = false;
  /// For each frame, if it moves bones.
  std::vector<Pose> poses;
  /// For each frame, the morph target that is shown in full, if the model is animated that way.
  std::vector<std::uint32_t> morphTargets;
};

/// It has triangles, they use every vertex, and every number is finite.
struct SkinnedMesh {
  /// A slot, which each skin of the model fills with a material.
  std::uint32_t material = 0;
  std::vector<Vec3> positions;
  /// Of unit length in a rigid mesh. With weights they are as the file has them, and posing gives
  /// them their length.
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;
  std::vector<std::uint32_t> indices;  // counter-clockwise triangles
  std::vector<BoneWeights> weights;    // empty in a rigid mesh
  std::vector<MorphOffsets> morphs;    // ascending by target
};

/// Gives each normal unit length. One without a direction takes that of its first triangle.
void normaliseNormals(SkinnedMesh& mesh);

/// For each mesh of a model, the linear light at each vertex. 1 shows a texture as it is.
using VertexLight = std::vector<std::vector<Vec3>>;

}  // namespace bsp_to_glb
