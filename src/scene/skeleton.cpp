#include "bsp_to_glb/scene/skeleton.hpp"

#include "bsp_to_glb/scene/output_space.hpp"

namespace bsp_to_glb::scene {
namespace {

glm::mat4 toGltfMatrix(const Transform& transform, float scale) {
  const auto [axes, origin] = inOutputSpace(transform, scale);
  return {Vec4(axes[0], 0), Vec4(axes[1], 0), Vec4(axes[2], 0), Vec4(origin, 1)};
}

/// glTF names each joint once, wants weights that sum to 1, and has joint 0 in an unused slot.
std::pair<glm::u16vec4, Vec4> toJointWeights(const BoneWeights& follows) {
  glm::u16vec4 joints(0);
  Vec4 weights(0);
  int used = 0;
  float sum = 0;
  for (std::size_t i = 0; i < follows.count; ++i) {
    if (!(follows.weights[i] > 0)) continue;
    int slot = 0;
    while (slot < used && joints[slot] != follows.bones[i]) ++slot;
    if (slot == used) joints[used++] = follows.bones[i];
    weights[slot] += follows.weights[i];
    sum += follows.weights[i];
  }
  if (!std::isnormal(sum)) return {glm::u16vec4(follows.bones[0], 0, 0, 0), Vec4(1, 0, 0, 0)};
  return {joints, weights / sum};
}

}  // namespace

Trs toTrs(const BonePose& pose, float scale) {
  const glm::quat& turn = pose.rotation;
  const glm::quat turned(turn.w, toGltfAxes(Vec3(turn.x, turn.y, turn.z)));
  const float length = glm::length(turned);
  return {.translation = toGltfAxes(pose.position) * scale,
          .rotation = length > 1e-6F && std::isfinite(length)
                          ? glm::quat(glm::normalize(glm::dquat(turned)))
                          : glm::quat(1, 0, 0, 0)};
}

Skeleton addSkeleton(Scene& scene, std::size_t parent, std::span<const Bone> bones,
                     const Pose& pose, float scale) {
  Skeleton skeleton{.skin = scene.skins.size(), .firstJoint = scene.nodes.size(), .scale = scale};
  Skin& skin = scene.skins.emplace_back();
  for (std::size_t i = 0; i < bones.size(); ++i) {
    const Bone& bone = bones[i];
    const std::size_t above = bone.parent < 0 ? parent : skeleton.firstJoint + bone.parent;
    skeleton.rest.push_back(pose.empty() ? bone.bindPose : pose[i]);
    skin.joints.push_back(scene.nodes.size());
    skin.inverseBindMatrices.push_back(toGltfMatrix(bone.inverseBind, scale));
    scene.nodes[above].children.push_back(scene.nodes.size());
    scene.nodes.push_back({.name = bone.name, .trs = toTrs(skeleton.rest[i], scale)});
  }
  return skeleton;
}

void addAttachments(Scene& scene, const Skeleton& skeleton,
                    std::span<const Attachment> attachments) {
  for (const Attachment& attachment : attachments) {
    const auto& [axes, origin] = attachment.onBone;
    const glm::mat3 turn(unitOr(axes[0], {1, 0, 0}), unitOr(axes[1], {0, 1, 0}),
                         unitOr(axes[2], {0, 0, 1}));
    const BonePose place{.position = origin, .rotation = glm::quat_cast(turn)};
    scene.nodes[skeleton.firstJoint + attachment.bone].children.push_back(scene.nodes.size());
    scene.nodes.push_back(
        {.name = attachment.name, .trs = toTrs(place, skeleton.scale), .role = "attachment"});
  }
}

void addJointWeights(Geometry& geometry, const SkinnedMesh& mesh) {
  geometry.joints.assign(mesh.positions.size(), glm::u16vec4(0));
  geometry.weights.assign(mesh.positions.size(), Vec4(1, 0, 0, 0));
  for (std::size_t i = 0; i < mesh.weights.size(); ++i)
    std::tie(geometry.joints[i], geometry.weights[i]) = toJointWeights(mesh.weights[i]);
}

}  // namespace bsp_to_glb::scene
