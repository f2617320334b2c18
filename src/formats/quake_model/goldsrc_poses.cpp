#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/formats/quake_model/goldsrc_model.hpp"

namespace bsp_to_glb::goldsrc {
namespace {

/// Calls `visit` with each frame and its sample. A run is a count of stored samples, a count of
/// the frames that it covers, and the samples. The last of them fills the frames that remain.
template <class Visit>
void forEachSample(ByteView runs, std::size_t frameCount, Visit&& visit) {
  std::size_t frame = 0;
  while (frame < frameCount) {
    const std::size_t stored = runs.u8(0);
    const std::size_t covered = runs.u8(1);
    if (covered == 0) fail("a run of samples covers no frame");
    for (std::size_t i = 0; i < covered && frame < frameCount; ++i)
      visit(frame++, static_cast<float>(runs.i16(2 * std::min(i + 1, stored))));
    if (frame < frameCount) runs = runs.from(2 + 2 * stored);
  }
}

/// Each bone has six offsets, from its own record to the runs of a channel. 0 is for none.
std::vector<Pose> readBlend(const Model& model, ByteView data, std::size_t blend,
                            std::size_t frameCount) {
  constexpr std::size_t kOffsetsSize = 12;
  std::vector<Pose> poses(frameCount, Pose(model.bones.size()));
  for (std::size_t bone = 0; bone < model.bones.size(); ++bone) {
    const ByteView record = data.from((blend * model.bones.size() + bone) * kOffsetsSize);
    const BoneChannels& channels = model.channels[bone];
    std::vector values(frameCount, channels.defaults);
    for (int channel = 0; channel < 6; ++channel) {
      const std::size_t offset = record.u16(std::size_t{2} * channel);
      if (offset == 0) continue;
      const int vector = channel / 3;
      const int axis = channel % 3;
      forEachSample(record.from(offset), frameCount, [&](std::size_t frame, float sample) {
        values[frame][vector][axis] += sample * channels.scales[vector][axis];
      });
    }
    for (std::size_t frame = 0; frame < frameCount; ++frame)
      poses[frame][bone] = {.position = values[frame][0], .rotation = glm::quat(values[frame][1])};
  }
  return poses;
}

std::vector<Pose> mixPoses(std::vector<Pose> from, const std::vector<Pose>& to, float share) {
  for (std::size_t frame = 0; frame < from.size(); ++frame) {
    for (std::size_t bone = 0; bone < from[frame].size(); ++bone) {
      BonePose& pose = from[frame][bone];
      pose.position = glm::mix(pose.position, to[frame][bone].position, share);
      pose.rotation = glm::normalize(glm::slerp(pose.rotation, to[frame][bone].rotation, share));
    }
  }
  return from;
}

/// Two blends lie along one axis, and four at the corners of a square. Counter-Strike's nine are a
/// grid, with the level aim in the middle.
std::vector<Pose> readNeutralBlend(const Model& model, const Sequence& sequence, ByteView data,
                                   std::size_t frameCount) {
  const auto blend = [&](std::size_t index) { return readBlend(model, data, index, frameCount); };
  const auto pairFrom = [&](std::size_t first) {
    return mixPoses(blend(first), blend(first + 1), sequence.neutralBlend.x);
  };
  if (sequence.blendCount == 2) return pairFrom(0);
  if (sequence.blendCount == 4) return mixPoses(pairFrom(0), pairFrom(2), sequence.neutralBlend.y);
  return blend(sequence.blendCount / 2);
}

}  // namespace

std::vector<Pose> readPoses(const Model& model, const Sequence& sequence, ByteSpan data,
                            std::size_t frameCount) {
  requireAtMost(frameCount * model.bones.size(), limits::kGoldSrcBonePoses(model.file.size()),
                "poses of bones");
  std::vector<Pose> poses = readNeutralBlend(
      model, sequence, ByteView("animation", data).from(sequence.dataOffset), frameCount);
  for (int axis = 0; axis < 3 && sequence.motionBone < model.bones.size(); ++axis) {
    if ((sequence.motionAxes >> axis & 1) == 0) continue;
    for (Pose& pose : poses) pose[sequence.motionBone].position[axis] = 0;
  }
  return poses;
}

}  // namespace bsp_to_glb::goldsrc
