// The packed numbers are laid out as in compressed_vector.h of Valve's Source SDK.

#include "bsp_to_glb/formats/mdl/animation.hpp"

#include <glm/gtc/packing.hpp>
#include <glm/gtc/quaternion.hpp>

#include "bsp_to_glb/core/limits.hpp"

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

  /// The first value of three run-length coded streams, each behind a 16-bit offset.
  Vec3 streamStarts() {
    const ByteView streams = rest_;
    const ByteView offsets = take(6);
    Vec3 values(0);
    for (int axis = 0; axis < 3; ++axis) {
      // A run starts with two counts: of its values, and of its frames.
      const int at = offsets.i16(2 * axis);
      if (at > 0 && streams.u8(at) > 0) values[axis] = streams.i16(at + 2);
    }
    return values;
  }

 private:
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

void readTrack(const studio::Track& track, const studio::Bone& bone, BonePose& pose) {
  using studio::Track;
  ValueReader values(track.values());
  // Streams hold steps of the bone's scale, away from its bind position or Euler angles.
  const auto fromStreams = [&](const Vec3& bind, const Vec3& scale) {
    return (track.has(Track::kDelta) ? Vec3(0) : bind) + values.streamStarts() * scale;
  };

  if (track.has(Track::kDelta)) pose = {};
  if (track.has(Track::kRawRotation48)) pose.rotation = values.rotation48();
  if (track.has(Track::kRawRotation64)) pose.rotation = values.rotation64();
  if (track.has(Track::kRotationStreams)) {
    pose.rotation = glm::quat(fromStreams(bone.eulerAngles(), bone.angleScale()));
  }
  if (track.has(Track::kRawPosition)) pose.position = values.halves();
  if (track.has(Track::kPositionStreams)) {
    pose.position = fromStreams(bone.position(), bone.positionScale());
  }
}

void readByBone(studio::Track track, const RecordArray<studio::Bone>& bones, Pose& pose) {
  for (std::size_t count = 0; count < pose.size() && track.bone() < pose.size(); ++count) {
    readTrack(track, bones[track.bone()], pose[track.bone()]);
    if (track.nextOffset() == 0) return;
    track = {track.after(track.nextOffset())};
  }
}

void readByFrame(const studio::FrameData& data, Pose& pose) {
  using Data = studio::FrameData;
  const ByteView flags = data.boneFlags(pose.size());
  ValueReader constants(data.constants());
  ValueReader frame(data.frames());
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

/// Where the first frame is. A long animation is cut into sections, each with a place of its own.
Record findFirstFrame(const studio::Header& header, const studio::Animation& animation,
                      const AniLoader& loadAni) {
  const studio::Section section =
      animation.framesPerSection() != 0 ? animation.firstSection() : animation.whole();
  if (section.block() == 0) return animation.after(section.offset());
  const std::size_t blockStart = header.animationBlocks()[section.block()].start();
  return Record(ByteView("ANI", loadAni(header.aniPath())), blockStart).after(section.offset());
}

}  // namespace

Pose bindPose(const studio::Header& header) {
  Budget budget("bones", limits::kModelBones);
  return header.bones().map(budget, [](const studio::Bone& bone) {
    return BonePose{bone.position(), bone.rotation()};
  });
}

Pose firstFrame(const studio::Header& header, std::size_t index, const AniLoader& loadAni) {
  using studio::Animation;
  const Animation animation = header.animations()[index];
  Pose pose = bindPose(header);
  if (animation.has(Animation::kDelta)) pose.assign(pose.size(), {});
  if (animation.has(Animation::kAllZeros)) return pose;

  const Record data = findFirstFrame(header, animation, loadAni);
  if (animation.has(Animation::kStoredByFrame)) {
    readByFrame({data}, pose);
  } else {
    readByBone({data}, header.bones(), pose);
  }
  return pose;
}

}  // namespace bsp_to_glb::mdl
