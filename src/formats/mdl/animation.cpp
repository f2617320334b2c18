// The packed numbers are laid out as in compressed_vector.h of Valve's Source SDK.

#include "bsp_to_glb/formats/mdl/animation.hpp"

#include <glm/gtc/packing.hpp>
#include <glm/gtc/quaternion.hpp>

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/formats/mdl/mdl.hpp"

namespace bsp_to_glb::mdl {
namespace {

/// Reads packed positions and rotations that lie back to back.
class ValueReader {
 public:
  explicit ValueReader(const ByteView& bytes) : rest_(bytes) {}

  Vec3 floats() { return take(12).vec3(0); }
  Vec3 halves() {
    const ByteView in = take(6);
    return {glm::unpackHalf1x16(in.u16(0)), glm::unpackHalf1x16(in.u16(2)),
            glm::unpackHalf1x16(in.u16(4))};
  }

  /// 16, 16 and 15 bits of x, y and z, then the sign of w.
  glm::quat rotation48() {
    const ByteView in = take(6);
    const Vec3 fields(in.u16(0), in.u16(2), (in.u16(4) & 0x7FFF) * 2);
    return completed(fields / 32768.0F - 1.0F, in.i16(4) < 0, 0);
  }
  /// 21 bits each of x, y and z, then the sign of w.
  glm::quat rotation64() {
    const std::uint64_t bits = take(8).u64(0);
    const Vec3 fields(bits & 0x1FFFFF, bits >> 21 & 0x1FFFFF, bits >> 42 & 0x1FFFFF);
    return completed((fields - 1048576.0F) / 1048576.5F, bits >> 63 != 0, 0);
  }
  /// 15 bits each of the three smallest components. The top bits say which comes first, and give
  /// the sign of the largest.
  glm::quat smallestThree48() {
    const ByteView in = take(6);
    const Vec3 fields(in.u16(0) & 0x7FFF, in.u16(2) & 0x7FFF, in.u16(4) & 0x7FFF);
    const int first = (in.u16(0) >> 15) * 2 + (in.u16(2) >> 15);
    return completed((fields - 16384.0F) / 23168.0F, in.i16(4) < 0, first);
  }

  /// The first `frames` values of three run-length coded streams, each behind a 16-bit offset.
  std::vector<Vec3> streams(std::size_t frames) {
    const ByteView start = rest_;
    const ByteView offsets = take(6);
    std::vector<Vec3> values(frames, Vec3(0));
    for (int axis = 0; axis < 3; ++axis) {
      const int at = offsets.i16(2 * axis);
      if (at > 0) expandRuns(start.from(at), axis, values);
    }
    return values;
  }

 private:
  /// A run starts with two counts: of its values, and of its frames. Its last value is held.
  static void expandRuns(ByteView runs, int axis, std::vector<Vec3>& values) {
    for (std::size_t frame = 0; frame < values.size();) {
      const std::size_t stored = runs.u8(0);
      const std::size_t covered = std::min<std::size_t>(runs.u8(1), values.size() - frame);
      if (covered == 0) return;
      for (std::size_t i = 0; i < covered && stored > 0; ++i)
        values[frame + i][axis] = runs.i16(2 * std::min(i + 1, stored));
      frame += covered;
      if (frame < values.size()) runs = runs.from(2 + 2 * stored);
    }
  }
  ByteView take(std::size_t size) {
    const ByteView bytes = rest_.slice(0, size);
    rest_ = rest_.from(size);
    return bytes;
  }

  /// The unit quaternion that has `three` as its components from `first` on, wrapping after w.
  static glm::quat completed(const Vec3& three, bool lastIsNegative, int first) {
    const float last = std::sqrt(std::max(0.0F, 1 - glm::dot(three, three)));
    const Vec4 stored(three, lastIsNegative ? -last : last);
    const auto component = [&](int i) { return stored[(i + 4 - first) % 4]; };
    return {component(3), component(0), component(1), component(2)};
  }

  ByteView rest_;
};

void readTrack(const studio::Track& track, const studio::Bone& bone, std::span<Pose> frames) {
  using studio::Track;
  const std::size_t index = track.bone();
  const bool isDelta = track.has(Track::kDelta);
  ValueReader values(track.values());
  BonePose held = isDelta ? BonePose() : frames.front()[index];
  std::vector<Vec3> angleSteps;
  std::vector<Vec3> positionSteps;
  if (track.has(Track::kRawRotation48)) held.rotation = values.rotation48();
  if (track.has(Track::kRawRotation64)) held.rotation = values.rotation64();
  if (track.has(Track::kRotationStreams)) angleSteps = values.streams(frames.size());
  if (track.has(Track::kRawPosition)) held.position = values.halves();
  if (track.has(Track::kPositionStreams)) positionSteps = values.streams(frames.size());

  // Streams hold steps of the bone's scale, away from its bind position or Euler angles.
  const Vec3 angles = isDelta ? Vec3(0) : bone.eulerAngles();
  const Vec3 position = isDelta ? Vec3(0) : bone.position();
  const Vec3 angleScale = bone.angleScale();
  const Vec3 positionScale = bone.positionScale();
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    if (!angleSteps.empty() && (frame == 0 || angleSteps[frame] != angleSteps[frame - 1]))
      held.rotation = glm::quat(angles + angleSteps[frame] * angleScale);
    if (!positionSteps.empty()) held.position = position + positionSteps[frame] * positionScale;
    frames[frame][index] = held;
  }
}

void readByBone(studio::Track track, const RecordArray<studio::Bone>& bones,
                std::span<Pose> frames) {
  for (std::size_t count = 0; count < bones.size() && track.bone() < bones.size(); ++count) {
    readTrack(track, bones[track.bone()], frames);
    if (track.nextOffset() == 0) return;
    track = {track.after(track.nextOffset())};
  }
}

void readByFrame(const studio::FrameData& data, std::size_t number, Pose& pose) {
  using Data = studio::FrameData;
  const ByteView flags = data.boneFlags(pose.size());
  ValueReader constants(data.constants());
  ValueReader frame(data.frames().from(number * data.frameSize()));
  for (std::size_t bone = 0; bone < pose.size(); ++bone) {
    const auto has = [&](unsigned flag) { return (flags.u8(bone) & flag) != 0; };
    auto& [position, rotation] = pose[bone];
    if (has(Data::kConstantRotation48)) rotation = constants.rotation48();
    if (has(Data::kConstantSmallestThree)) rotation = constants.smallestThree48();
    if (has(Data::kFrameRotation48)) rotation = frame.rotation48();
    if (has(Data::kFrameSmallestThree)) rotation = frame.smallestThree48();
    if (has(Data::kConstantPosition48)) position = constants.halves();
    if (has(Data::kConstantPosition96)) position = constants.floats();
    if (has(Data::kFramePosition48)) position = frame.halves();
    if (has(Data::kFramePosition96)) position = frame.floats();
  }
}

/// Overwrites `frames` with what a section holds for them, from its own first frame on.
void readSection(const studio::Header& header, const studio::Animation& animation,
                 const studio::Section& section, const AniLoader& loadAni, std::span<Pose> frames) {
  if (section.block() == -1) return;
  Record start = animation;
  if (section.block() != 0) {
    const std::size_t blockStart = header.animationBlocks()[section.block()].start();
    start = Record(ByteView("ANI", loadAni(header.aniPath())), blockStart);
  }
  const Record data = start.after(section.offset());
  if (animation.has(studio::Animation::kStoredByFrame)) {
    for (std::size_t i = 0; i < frames.size(); ++i) readByFrame({data}, i, frames[i]);
  } else {
    readByBone({data}, header.bones(), frames);
  }
}

/// A long animation is cut into sections, each with a place of its own.
void readSections(const studio::Header& header, const studio::Animation& animation,
                  const AniLoader& loadAni, std::span<Pose> frames) {
  const std::size_t length = animation.framesPerSection();
  if (length == 0) {
    readSection(header, animation, animation.whole(), loadAni, frames);
    return;
  }
  const std::size_t count = countFrames(animation);
  if (count > length && frames.size() == count) {
    // The last frame has a section to itself.
    readSection(header, animation, animation.section(count / length + 1), loadAni, frames.last(1));
    frames = frames.first(count - 1);
  }
  for (std::size_t first = 0; first < frames.size(); first += length) {
    readSection(header, animation, animation.section(first / length), loadAni,
                frames.subspan(first, std::min(length, frames.size() - first)));
  }
}

}  // namespace

Pose bindPose(const studio::Header& header) {
  Budget budget("bones", limits::kModelBones);
  return header.bones().map(budget, [](const studio::Bone& bone) {
    return BonePose{bone.position(), bone.rotation()};
  });
}

std::size_t countFrames(const studio::Animation& animation) {
  requireAtMost(animation.frameCount(), limits::kAnimationFrames, "frames");
  return std::max<std::size_t>(animation.frameCount(), 1);
}

std::vector<Pose> readFrames(const studio::Header& header, const studio::Animation& animation,
                             const AniLoader& loadAni, std::size_t most) {
  Pose unmoved = bindPose(header);
  if (animation.has(studio::Animation::kDelta)) unmoved.assign(unmoved.size(), {});
  std::vector<Pose> frames(std::min(countFrames(animation), most), unmoved);
  if (!animation.has(studio::Animation::kAllZeros))
    readSections(header, animation, loadAni, frames);
  for (const Pose& pose : frames) {
    for (std::size_t bone = 0; bone < pose.size(); ++bone) {
      if (!isInModelRange(pose[bone])) fail("the pose of bone {} is not finite", bone);
    }
  }
  return frames;
}

}  // namespace bsp_to_glb::mdl
