#include "bsp_to_glb/scene/animated_props.hpp"

#include <map>

#include <fmt/core.h>

#include "bsp_to_glb/geometry/skinning.hpp"
#include "bsp_to_glb/scene/clip_tracks.hpp"

namespace bsp_to_glb::scene {
namespace {

/// A prop's vertices are stored in the first pose of its clip, so that it is right in a viewer or
/// a format that knows no skins. That pose is therefore the one to bind to.
std::vector<Bone> boundInPose(std::span<const Bone> stored, const Pose& pose) {
  std::vector<Bone> bones(stored.begin(), stored.end());
  const std::vector<Transform> toModel = geometry::boneTransforms(stored, pose);
  for (std::size_t i = 0; i < bones.size(); ++i) bones[i].inverseBind = toModel[i].rigidInverse();
  return bones;
}

/// The game starts a clip again even if it was not made to loop, and then it must get back.
Clip closed(Clip clip) {
  clip.poses.back() = clip.poses.front();
  return clip;
}

struct PlayedClip {
  std::size_t animation = 0;
  /// Of the first prop that plays it.
  std::size_t firstJoint = 0;
};

}  // namespace

std::vector<Animation> addSkinsOfProps(Scene& scene, const level::Level& level, float scale) {
  std::map<std::size_t, const level::ModelInstance*> animated;  // by entity
  for (const level::Node& node : level.nodes) {
    if (node.model && node.model->isAnimated() && node.source.entityIndex)
      animated[*node.source.entityIndex] = &*node.model;
  }
  if (animated.empty()) return {};
  std::vector<Animation> animations;
  std::map<const Clip*, PlayedClip> played;
  // The loop adds joints to the nodes, so it stops before those and works on a copy of each.
  const std::size_t count = scene.nodes.size();
  for (std::size_t index = 0; index < count; ++index) {
    const Node node = scene.nodes[index];
    const auto found = animated.find(node.source.entityIndex.value_or(SIZE_MAX));
    if (found == animated.end() || node.source.modelPath.empty() ||
        (!node.mesh && node.children.empty()))
      continue;
    const level::ModelInstance& instance = *found->second;
    const Pose& rest = level.poses[instance.pose];
    const Skeleton skeleton = addSkeleton(
        scene, index, boundInPose(level.models[instance.model].bones, rest), rest, scale);

    if (node.mesh) scene.nodes[index].skin = skeleton.skin;
    for (const std::size_t part : node.children) scene.nodes[part].skin = skeleton.skin;
    for (const auto& [name, sequence] : instance.sequences) {
      animations.push_back({.name = fmt::format("{}.{}", node.name, name),
                            .tracks = jointTracks(skeleton, *sequence),
                            .action = "sequence",
                            .entityIndex = node.source.entityIndex,
                            .loops = sequence->loops,
                            .sequence = name});
    }
    if (instance.clip == nullptr) continue;
    const Clip& clip = *instance.clip;
    const auto [known, isNew] = played.try_emplace(&clip);
    PlayedClip& shared = known->second;
    if (isNew) {
      shared.animation = animations.size();
      shared.firstJoint = skeleton.firstJoint;
      animations.push_back({.name = node.name + ".play",
                            .tracks = jointTracks(skeleton, closed(clip)),
                            .action = "play",
                            .entityIndex = node.source.entityIndex,
                            .loops = true});
      continue;
    }
    for (Track& track : animations[shared.animation].tracks)
      track.nodes.push_back(track.nodes.front() - shared.firstJoint + skeleton.firstJoint);
  }
  for (Animation& animation : animations) {
    if (!animation.sequence)
      std::erase_if(animation.tracks, [](const Track& track) { return track.times->size() < 2; });
  }
  std::erase_if(animations, [](const Animation& animation) { return animation.tracks.empty(); });
  return animations;
}

}  // namespace bsp_to_glb::scene
