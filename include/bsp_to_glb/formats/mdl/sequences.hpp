#pragma once

#include "bsp_to_glb/formats/mdl/model_family.hpp"

namespace bsp_to_glb::mdl {

struct PlayOptions {
  /// Each clip is cut after this many frames.
  std::size_t mostFrames = SIZE_MAX;
  /// Sets the pose parameter `move_x` to 1. At 0, a player's run is a standing pose.
  bool movesForward = false;
};

/// Turns the sequences of a family into poses of its first model's bones.
///
/// Pose parameters are 0. A delta sequence is added to the base pose, and the sequences that play
/// by themselves lie on top of every other. Auto-layers, inverse kinematics, local hierarchies and
/// procedural bones are not applied. Any thread may call.
class SequencePlayer {
 public:
  using Entry = ModelFamily::Entry;

  /// `family` must outlive this.
  SequencePlayer(const ModelFamily& family, const PlayOptions& options);

  /// The first frame of the first sound sequence that is not a delta, or else the bind pose.
  Pose restPose() const;
  /// How many poses of single bones `play` reads and makes. Throws if the sequence is damaged.
  std::size_t cost(const Entry& entry) const;
  /// Throws if the sequence's data is damaged or absent, or its cost is over the limit.
  Clip play(const Entry& entry) const;

 private:
  /// An animation of a sequence's grid, and its share of the blend.
  struct Cell {
    studio::Animation animation;
    float share = 1;
  };
  /// A bone that a sequence moves.
  struct MovedBone {
    std::size_t ofModel = 0;
    std::size_t ofOwner = 0;
    float weight = 1;
  };
  /// A sequence with its cells blended, for the bones of the model that owns it.
  struct Layer {
    const Entry* entry = nullptr;
    float framesPerSecond = 30;
    std::vector<Pose> frames;
    std::vector<MovedBone> bones;

    void applyTo(Pose& pose, std::size_t frame) const;
  };

  /// The largest share comes first.
  std::vector<Cell> cellsOf(const Entry& entry) const;
  std::size_t readingCost(const Entry& entry, std::size_t mostFrames) const;
  /// Nothing if it is damaged or costs more than is left of `budget`.
  std::optional<Layer> tryRead(const Entry& entry, std::size_t mostFrames, Budget& budget) const;
  Layer read(const Entry& entry, std::size_t mostFrames) const;
  void applyAutoplay(Pose& pose, float seconds, const Entry* except) const;

  const ModelFamily& family_;
  PlayOptions options_;
  Pose bindPose_;
  Pose basePose_;
  std::vector<Layer> autoplay_;
};

/// A sequence as a clip. `sequence` is the name of a sequence or an activity, in any case; empty
/// means the default one. Nothing if neither the model nor those that it includes have it. Throws
/// if its data is damaged or absent.
std::optional<Clip> readSequence(const Model& model, std::string_view sequence,
                                 const FileLoader& load, const PlayOptions& options = {});

/// The same for its first frame alone.
std::optional<Pose> firstFrameOfSequence(const Model& model, std::string_view sequence,
                                         const FileLoader& load);

}  // namespace bsp_to_glb::mdl
