#include "bsp_to_glb/scene/animated_props.hpp"

#include <map>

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
  std::vector<Bone> bones;
  std::size_t animation = 0;
  /// Of the first prop that plays it.
  std::size_t firstJoint = 0;
};

}  // namespace

std::vector<Animation> addSkinsOfProps(Scene& scene, const level::Level& level, float scale) {
  std::map<std::size_t, const level::ModelInstance*> animated;  // by entity
  for (const level::Node& node : level.nodes) {
    if (node.model && node.model->clip != nullptr && node.source.entityIndex)
      animated[*node.source.entityIndex] = &*node.model;
  }
  std::vector<Animation> animations;
  std::map<const Clip*, PlayedClip> played;
  const std::size_t count = animated.empty() ? 0 : scene.nodes.size();
  for (std::size_t index = 0; index < count; ++index) {
    const Node node = scene.nodes[index];
    const auto found = animated.find(node.source.entityIndex.value_or(SIZE_MAX));
    if (found == animated.end() || node.source.modelPath.empty() ||
        (!node.mesh && node.children.empty()))
      continue;
    const Clip& clip = *found->second->clip;
    const auto [known, isNew] = played.try_emplace(&clip);
    PlayedClip& shared = known->second;
    if (isNew)
      shared.bones = boundInPose(level.models[found->second->model].bones, clip.poses.front());

    const Skeleton skeleton = addSkeleton(scene, index, shared.bones, clip.poses.front(), scale);
    if (node.mesh) scene.nodes[index].skin = skeleton.skin;
    for (const std::size_t part : node.children) scene.nodes[part].skin = skeleton.skin;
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
  for (Animation& animation : animations)
    std::erase_if(animation.tracks, [](const Track& track) { return track.times->size() < 2; });
  std::erase_if(animations, [](const Animation& animation) { return animation.tracks.empty(); });
  return animations;
}

}  // namespace bsp_to_glb::scene
