#include "bsp_to_glb/geometry/skinning.hpp"

namespace bsp_to_glb::geometry {

std::vector<Transform> boneTransforms(std::span<const Bone> bones, const Pose& pose) {
  std::vector<Transform> boneToModel;
  for (std::size_t i = 0; i < pose.size(); ++i) {
    const glm::mat3 axes = glm::mat3_cast(glm::normalize(pose[i].rotation));
    const Transform local{{axes[0], axes[1], axes[2]}, pose[i].position};
    boneToModel.push_back(bones[i].parent < 0 ? local : boneToModel[bones[i].parent] * local);
  }
  return boneToModel;
}

std::vector<Transform> skinningTransforms(std::span<const Bone> bones, const Pose& pose) {
  std::vector<Transform> transforms = boneTransforms(bones, pose);
  for (std::size_t i = 0; i < transforms.size(); ++i)
    transforms[i] = transforms[i] * bones[i].inverseBind;
  return transforms;
}

SkinnedMesh posedMesh(const SkinnedMesh& mesh, std::span<const Transform> transforms) {
  SkinnedMesh posed{.material = mesh.material,
                    .positions = mesh.positions,
                    .normals = mesh.normals,
                    .uvs = mesh.uvs,
                    .indices = mesh.indices};
  for (std::size_t i = 0; i < mesh.weights.size() && !transforms.empty(); ++i) {
    const BoneWeights& follows = mesh.weights[i];
    posed.positions[i] = posed.normals[i] = Vec3(0);
    for (std::size_t slot = 0; slot < follows.count; ++slot) {
      const Transform& bone = transforms[follows.bones[slot]];
      posed.positions[i] += follows.weights[slot] * bone.point(mesh.positions[i]);
      posed.normals[i] += follows.weights[slot] * bone.vector(mesh.normals[i]);
    }
  }
  normaliseNormals(posed);
  return posed;
}

}  // namespace bsp_to_glb::geometry
