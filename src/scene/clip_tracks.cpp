// Models store every frame of a clip, and glTF interpolates between keys. From each key, a track
// reaches as far ahead as a straight line still passes through all the frames between.
#include "bsp_to_glb/scene/clip_tracks.hpp"

#include <algorithm>
#include <map>

namespace bsp_to_glb::scene {
namespace {

/// In the model's units.
constexpr float kPositionTolerance = 0.001F;
/// Between unit quaternions. It is a turn of 0.005 degrees.
constexpr float kRotationTolerance = 4e-5F;
/// Up to this cosine between two quaternions, a turn of 11 degrees, a normalised straight line
/// stays within the tolerance of the arc that viewers follow.
constexpr float kStraightArcCosine = 0.995F;
/// Each step ahead checks all the frames between again, so a line that moves has a longest reach.
constexpr std::size_t kLongestReach = 32;

using KeyFrames = std::vector<std::uint32_t>;

/// One property of one joint at each frame. A translation leaves `w` at 0.
struct Curve {
  std::vector<Vec4> values;
  bool isRotation = false;
  float tolerance = 0;

  bool near(const Vec4& a, const Vec4& b) const {
    return glm::dot(a - b, a - b) <= tolerance * tolerance;
  }

  bool staysAt(const Vec4& value) const {
    return std::all_of(values.begin(), values.end(),
                       [&](const Vec4& other) { return near(value, other); });
  }

  bool isStraight(std::size_t from, std::size_t to) const {
    if (isRotation && glm::dot(values[from], values[to]) < kStraightArcCosine) return false;
    for (std::size_t i = from + 1; i < to; ++i) {
      const float share = static_cast<float>(i - from) / static_cast<float>(to - from);
      const Vec4 mixed = values[from] + (values[to] - values[from]) * share;
      if (!near(isRotation ? glm::normalize(mixed) : mixed, values[i])) return false;
    }
    return true;
  }

  std::size_t nextKey(std::size_t from) const {
    std::size_t to = from + 1;
    while (to + 1 < values.size() && values[to] == values[from] && values[to + 1] == values[from])
      ++to;
    while (to + 1 < values.size() && to - from < kLongestReach && isStraight(from, to + 1)) ++to;
    return to;
  }

  KeyFrames keyFrames() const {
    KeyFrames keys{0};
    if (staysAt(values.front())) return keys;
    while (keys.back() + 1 < values.size())
      keys.push_back(static_cast<std::uint32_t>(nextKey(keys.back())));
    return keys;
  }
};

/// Of a quaternion and its negative, which are one rotation, the one nearer to `neighbour`.
Vec4 besides(const glm::quat& rotation, const Vec4& neighbour) {
  const Vec4 value(rotation.x, rotation.y, rotation.z, rotation.w);
  return glm::dot(value, neighbour) < 0 ? -value : value;
}

std::shared_ptr<const std::vector<float>> timesOf(const KeyFrames& frames, const Clip& clip) {
  const float rate = frameRateOf(clip);
  std::vector<float> times;
  times.reserve(frames.size());
  for (const std::uint32_t frame : frames) times.push_back(static_cast<float>(frame) / rate);
  return std::make_shared<const std::vector<float>>(std::move(times));
}

/// The tracks of one clip, which share their times where they can.
class TrackList {
 public:
  explicit TrackList(const Clip& clip) : clip_(clip) {}

  void add(std::size_t node, const Curve& curve, const KeyFrames& frames) {
    std::shared_ptr<const std::vector<float>>& times = times_[frames];
    if (!times) times = timesOf(frames, clip_);
    Track track{
        .property = curve.isRotation ? Track::Property::Rotation : Track::Property::Translation,
        .nodes = {node},
        .times = times};
    const int components = curve.isRotation ? 4 : 3;
    track.values.reserve(frames.size() * components);
    for (const std::uint32_t frame : frames) {
      for (int i = 0; i < components; ++i) track.values.push_back(curve.values[frame][i]);
    }
    tracks_.push_back(std::move(track));
  }

  /// An animation ends with its last key, so a pose that is held needs one there.
  std::vector<Track> finish() && {
    const auto last = static_cast<std::uint32_t>(clip_.poses.size() - 1);
    const auto moves = [](const Track& track) { return track.times->size() > 1; };
    if (last > 0 && std::none_of(tracks_.begin(), tracks_.end(), moves)) {
      Track& held = tracks_.front();
      const std::vector<float> value = held.values;
      held.times = timesOf({0, last}, clip_);
      held.values.insert(held.values.end(), value.begin(), value.end());
    }
    return std::move(tracks_);
  }

  bool empty() const { return tracks_.empty(); }

 private:
  const Clip& clip_;
  std::map<KeyFrames, std::shared_ptr<const std::vector<float>>> times_;
  std::vector<Track> tracks_;
};

}  // namespace

float frameRateOf(const Clip& clip) {
  const bool isUsable = clip.framesPerSecond >= 1e-6F && clip.framesPerSecond <= 1e6F;
  return isUsable ? clip.framesPerSecond : Clip().framesPerSecond;
}

std::vector<Track> jointTracks(const Skeleton& skeleton, const Clip& clip) {
  if (clip.poses.empty()) return {};
  TrackList tracks(clip);
  Curve translation{.tolerance = kPositionTolerance * skeleton.scale};
  Curve rotation{.isRotation = true, .tolerance = kRotationTolerance};
  for (std::size_t bone = 0; bone < skeleton.rest.size(); ++bone) {
    const Trs rest = toTrs(skeleton.rest[bone], skeleton.scale);
    const Vec4 restRotation = besides(rest.rotation, Vec4(0));
    translation.values.clear();
    rotation.values.clear();
    for (const Pose& pose : clip.poses) {
      const Trs trs = toTrs(pose[bone], skeleton.scale);
      translation.values.emplace_back(trs.translation, 0);
      rotation.values.push_back(
          besides(trs.rotation, rotation.values.empty() ? restRotation : rotation.values.back()));
    }
    const std::size_t node = skeleton.firstJoint + bone;
    if (!translation.staysAt(Vec4(rest.translation, 0)))
      tracks.add(node, translation, translation.keyFrames());
    // glTF has no animation without a track.
    const bool isLastChance = tracks.empty() && bone + 1 == skeleton.rest.size();
    if (isLastChance || !rotation.staysAt(restRotation))
      tracks.add(node, rotation, rotation.keyFrames());
  }
  return std::move(tracks).finish();
}

Track morphTrack(const Clip& clip, std::size_t targetCount, std::vector<std::size_t> nodes) {
  const std::vector<std::uint32_t>& shown = clip.morphTargets;
  KeyFrames frames;
  for (std::uint32_t i = 0; i < shown.size(); ++i) {
    const bool isHeld =
        i > 0 && i + 1 < shown.size() && shown[i - 1] == shown[i] && shown[i] == shown[i + 1];
    if (!isHeld) frames.push_back(i);
  }
  Track track{.property = Track::Property::Weights,
              .nodes = std::move(nodes),
              .times = timesOf(frames, clip),
              .values = std::vector<float>(frames.size() * targetCount)};
  for (std::size_t key = 0; key < frames.size(); ++key) {
    if (shown[frames[key]] < targetCount) track.values[key * targetCount + shown[frames[key]]] = 1;
  }
  return track;
}

}  // namespace bsp_to_glb::scene
