#pragma once

#include <span>

#include "bsp_to_glb/core/skinned_mesh.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::scene {

/// The part of a scene that stands for the bones of one instance of a model.
struct Skeleton {
  /// Among the scene's skins. Its joints are in the order of the bones.
  std::size_t skin = 0;
  /// The node of the first bone. The others follow it.
  std::size_t firstJoint = 0;
  /// The pose that the joints have while no animation plays.
  Pose rest;
  /// Output units for each of the model's.
  float scale = 1;
};

/// Adds a node for each bone, below the node `parent`, and a skin of them. `bones` is not empty.
/// The joints rest in `pose`, or in the bind pose if that is empty.
Skeleton addSkeleton(Scene& scene, std::size_t parent, std::span<const Bone> bones,
                     const Pose& pose, float scale);

/// Adds a node for each attachment, below the joint of its bone.
void addAttachments(Scene& scene, const Skeleton& skeleton,
                    std::span<const Attachment> attachments);

/// Fills in the joints and weights of `geometry`, which was made from `mesh`. A rigid mesh follows
/// the first bone.
void addJointWeights(Geometry& geometry, const SkinnedMesh& mesh);

/// The same position and rotation, in glTF's axes and the units of the output.
Trs toTrs(const BonePose& pose, float scale);

}  // namespace bsp_to_glb::scene
