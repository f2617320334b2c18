#include "bsp_to_glb/formats/mdl/sequences.hpp"

#include <algorithm>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/mdl/animation.hpp"

namespace bsp_to_glb::mdl {
namespace {

using studio::Sequence;

BonePose mix(const BonePose& a, const BonePose& b, float share) {
  return {glm::mix(a.position, b.position, share), glm::slerp(a.rotation, b.rotation, share)};
}

/// A place along one axis of a sequence's grid: a cell, and the share of the next one.
struct GridPlace {
  std::size_t cell = 0;
  float rest = 0;

  float shareOf(std::size_t step) const { return step == 0 ? 1 - rest : rest; }
};

GridPlace placeOnAxis(const Sequence& sequence, std::size_t axis, float parameter) {
  const int cells = sequence.cellCount(axis);
  const float start = sequence.parameterStart(axis);
  const float share = (parameter - start) / (sequence.parameterEnd(axis) - start);
  if (cells <= 1 || !std::isfinite(share)) return {};
  const float place = std::clamp(share, 0.0F, 1.0F) * static_cast<float>(cells - 1);
  return {.cell = static_cast<std::size_t>(place), .rest = place - std::floor(place)};
}

bool isForwardAxis(const ModelFamily::Entry& entry, std::size_t axis) {
  const RecordArray<studio::PoseParameter> parameters = entry.owner->header.poseParameters();
  const std::size_t index = entry.sequence.parameter(axis);
  return index < parameters.size() && equalsNoCase(parameters[index].name(), "move_x");
}

/// The cells of a blend may differ in length, and each is stretched to that of `blend`.
void blendInto(std::vector<Pose>& blend, const std::vector<Pose>& cell, float share) {
  const double step = static_cast<double>(cell.size() - 1) /
                      static_cast<double>(std::max<std::size_t>(blend.size() - 1, 1));
  for (std::size_t frame = 0; frame < blend.size(); ++frame) {
    const double place = static_cast<double>(frame) * step;
    const auto before = static_cast<std::size_t>(place);
    const Pose& after = cell[std::min(before + 1, cell.size() - 1)];
    const auto rest = static_cast<float>(place - std::floor(place));
    for (std::size_t bone = 0; bone < after.size(); ++bone) {
      blend[frame][bone] =
          mix(blend[frame][bone], mix(cell[before][bone], after[bone], rest), share);
    }
  }
}

bool changesNothing(const std::vector<Pose>& deltas, std::size_t bone) {
  return std::all_of(deltas.begin(), deltas.end(), [&](const Pose& pose) {
    return pose[bone].position == Vec3(0) && std::abs(pose[bone].rotation.w) == 1;
  });
}

}  // namespace

void SequencePlayer::Layer::applyTo(Pose& pose, std::size_t frame) const {
  const bool isDelta = entry->sequence.has(Sequence::kDelta);
  const bool comesLast = entry->sequence.has(Sequence::kDeltaComesLast);
  for (const MovedBone& bone : bones) {
    BonePose& under = pose[bone.ofModel];
    BonePose moved = frames[frame][bone.ofOwner];
    if (isDelta) {
      moved.position += under.position;
      moved.rotation =
          comesLast ? under.rotation * moved.rotation : moved.rotation * under.rotation;
    }
    under = bone.weight >= 1 ? moved : mix(under, moved, bone.weight);
  }
}

SequencePlayer::SequencePlayer(const ModelFamily& family, const PlayOptions& options)
    : family_(family),
      options_(options),
      bindPose_(bindPose(family.header())),
      basePose_(bindPose_) {
  // What is damaged is passed over here, and reported when it is played.
  Budget budget("poses of bones", limits::kBonePoses);
  bool hasBase = false;
  std::size_t tried = 0;
  for (const Entry& entry : family.sequences()) {
    if (tried == limits::kUnderlyingSequences) break;
    if (entry.sequence.has(Sequence::kAutoplay)) {
      ++tried;
      std::optional<Layer> layer = tryRead(entry, options.mostFrames, budget);
      if (layer && !layer->bones.empty()) autoplay_.push_back(std::move(*layer));
    } else if (!hasBase && !entry.sequence.has(Sequence::kDelta)) {
      ++tried;
      const std::optional<Layer> layer = tryRead(entry, 1, budget);
      if (layer) layer->applyTo(basePose_, 0);
      hasBase = layer.has_value();
    }
  }
}

std::vector<SequencePlayer::Cell> SequencePlayer::cellsOf(const Entry& entry) const {
  const auto placeOn = [&](std::size_t axis) {
    const bool isForward = options_.movesForward && isForwardAxis(entry, axis);
    return placeOnAxis(entry.sequence, axis, isForward ? 1 : 0);
  };
  const GridPlace column = placeOn(0);
  const GridPlace row = placeOn(1);
  std::vector<Cell> cells;
  for (const std::size_t down : {0, 1}) {
    for (const std::size_t across : {0, 1}) {
      const float share = column.shareOf(across) * row.shareOf(down);
      if (share == 0) continue;
      const std::size_t index = entry.sequence.animationAt(column.cell + across, row.cell + down);
      cells.push_back({.animation = entry.owner->header.animations()[index], .share = share});
      if (share > cells.front().share) std::swap(cells.front(), cells.back());
    }
  }
  return cells;
}

std::size_t SequencePlayer::readingCost(const Entry& entry, std::size_t mostFrames) const {
  std::size_t frames = 0;
  for (const Cell& cell : cellsOf(entry))
    frames += std::min(countFrames(cell.animation), mostFrames);
  return frames * (entry.owner->header.bones().size() + bindPose_.size() + 1);
}

std::size_t SequencePlayer::cost(const Entry& entry) const {
  const std::size_t frames =
      std::min(countFrames(cellsOf(entry).front().animation), options_.mostFrames);
  std::size_t total = readingCost(entry, options_.mostFrames);
  for (const Layer& layer : autoplay_) total += frames * layer.bones.size();
  return total;
}

std::optional<SequencePlayer::Layer> SequencePlayer::tryRead(const Entry& entry,
                                                             std::size_t mostFrames,
                                                             Budget& budget) const {
  try {
    budget.spend(readingCost(entry, mostFrames));
    return read(entry, mostFrames);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::Io) throw;
    return std::nullopt;
  }
}

SequencePlayer::Layer SequencePlayer::read(const Entry& entry, std::size_t mostFrames) const {
  const ModelFamily::Member& owner = *entry.owner;
  const AniLoader loadAni = [&](std::string_view) { return family_.aniOf(owner); };
  Layer layer{.entry = &entry};
  float blended = 0;
  for (const auto& [animation, share] : cellsOf(entry)) {
    std::vector<Pose> frames = readFrames(owner.header, animation, loadAni, mostFrames);
    blended += share;
    if (layer.frames.empty()) {
      layer.frames = std::move(frames);
      const float rate = animation.framesPerSecond();
      if (rate > 0 && std::isfinite(rate)) layer.framesPerSecond = rate;
    } else {
      blendInto(layer.frames, frames, share / blended);
    }
  }
  for (std::size_t bone = 0; bone < owner.bones.size(); ++bone) {
    const std::optional<std::size_t> match = owner.bones[bone];
    if (!match) continue;
    const float weight = entry.sequence.boneWeight(*match);
    if (std::isnan(weight)) fail("the pose of bone {} is not finite", bone);
    const bool isIdle =
        entry.sequence.has(Sequence::kDelta) && changesNothing(layer.frames, *match);
    if (weight > 0 && !isIdle)
      layer.bones.push_back({.ofModel = bone, .ofOwner = *match, .weight = weight});
  }
  return layer;
}

void SequencePlayer::applyAutoplay(Pose& pose, float seconds, const Entry* except) const {
  for (const Layer& layer : autoplay_) {
    if (layer.entry == except) continue;
    // It loops, and a loop's last frame repeats its first.
    const auto length = static_cast<double>(std::max<std::size_t>(layer.frames.size() - 1, 1));
    const double frame = std::fmod(std::round(double{seconds} * layer.framesPerSecond), length);
    layer.applyTo(pose, std::isfinite(frame) ? static_cast<std::size_t>(frame) : 0);
  }
}

Pose SequencePlayer::restPose() const {
  Pose pose = basePose_;
  applyAutoplay(pose, 0, nullptr);
  const auto isSound = [](const BonePose& bone) { return isInModelRange(bone); };
  return std::all_of(pose.begin(), pose.end(), isSound) ? pose : bindPose_;
}

Clip SequencePlayer::play(const Entry& entry) const {
  requireAtMost(cost(entry), limits::kBonePoses, "poses of bones");
  const Layer layer = read(entry, options_.mostFrames);
  const bool isLaidOver = entry.sequence.has(Sequence::kDelta | Sequence::kAutoplay);
  Clip clip{.name = std::string(entry.sequence.label()),
            .framesPerSecond = layer.framesPerSecond,
            .loops = entry.sequence.has(Sequence::kLoops),
            .poses = std::vector<Pose>(layer.frames.size(), isLaidOver ? basePose_ : bindPose_)};
  for (std::size_t frame = 0; frame < clip.poses.size(); ++frame) {
    Pose& pose = clip.poses[frame];
    layer.applyTo(pose, frame);
    applyAutoplay(pose, static_cast<float>(frame) / clip.framesPerSecond, &entry);
    for (std::size_t bone = 0; bone < pose.size(); ++bone) {
      if (!isInModelRange(pose[bone])) fail("the pose of bone {} is not finite", bone);
    }
  }
  return clip;
}

std::optional<Clip> readSequence(const Model& model, std::string_view sequence,
                                 const FileLoader& load, const PlayOptions& options) {
  const ModelFamily family(model, load);
  if (const ModelFamily::Entry* entry = family.find(sequence))
    return SequencePlayer(family, options).play(*entry);
  if (!family.faults().empty()) fail("{}", family.faults().front());
  return std::nullopt;
}

std::optional<Pose> firstFrameOfSequence(const Model& model, std::string_view sequence,
                                         const FileLoader& load) {
  std::optional<Clip> clip = readSequence(model, sequence, load, {.mostFrames = 1});
  if (!clip) return std::nullopt;
  return std::move(clip->poses.front());
}

}  // namespace bsp_to_glb::mdl
