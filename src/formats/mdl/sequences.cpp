#include "bsp_to_glb/formats/mdl/sequences.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/mdl/animation.hpp"

namespace bsp_to_glb::mdl {
namespace {

using studio::Sequence;

struct FoundSequence {
  studio::Header owner;  // of the model that holds it
  Sequence sequence;
};

/// The sequences of a model, then those of the models that it includes, which load on demand.
class SequenceFinder {
 public:
  SequenceFinder(const Model& model, const FileLoader& load) : files_{model.file}, load_(load) {}

  std::optional<FoundSequence> find(std::string_view name) {
    if (!name.empty()) {
      const std::optional<FoundSequence> labelled = defined(&Sequence::label, name);
      return labelled ? labelled : defined(&Sequence::activity, name);
    }
    const std::optional<FoundSequence> found = first([](const Sequence&) { return true; });
    if (!found || !found->sequence.has(Sequence::kDeclaredOnly)) return found;
    return defined(&Sequence::label, found->sequence.label());
  }

 private:
  using NameField = std::string_view (Sequence::*)() const;

  std::optional<FoundSequence> defined(NameField field, std::string_view name) {
    return first([&](const Sequence& sequence) {
      return !sequence.has(Sequence::kDeclaredOnly) && equalsNoCase((sequence.*field)(), name);
    });
  }

  std::optional<FoundSequence> first(const std::function<bool(const Sequence&)>& matches) {
    std::size_t next = 0;
    while (next < files_.size()) {  // the list grows on the way
      const studio::Header header(files_[next++].bytes());
      const RecordArray<Sequence> sequences = header.sequences();
      for (std::size_t i = 0; i < sequences.size(); ++i) {
        if (matches(sequences[i])) return FoundSequence{header, sequences[i]};
      }
      addIncludes(header.includes());
    }
    return std::nullopt;
  }

  void addIncludes(const RecordArray<studio::Include>& includes) {
    for (std::size_t i = 0; i < includes.size(); ++i) {
      const std::string_view path = includes[i].path();
      if (!seen_.insert(toLower(path)).second) continue;
      budget_.spend(1);
      if (std::optional<Blob> file = load_(path)) {
        files_.push_back(within(printable(path), [&] { return readModel(*file).file; }));
      }
    }
  }

  std::vector<Blob> files_;
  const FileLoader& load_;
  std::set<std::string> seen_;
  Budget budget_{"included models", limits::kModelIncludes};
};

BonePose mix(const BonePose& a, const BonePose& b, float share) {
  return {glm::mix(a.position, b.position, share), glm::slerp(a.rotation, b.rotation, share)};
}

/// Blends the two cells of one axis of a sequence's grid that lie around pose parameter 0.
template <class PoseOfCell>
Pose blendAxis(const Sequence& sequence, std::size_t axis, PoseOfCell&& poseOfCell) {
  const int cells = sequence.cellCount(axis);
  const float start = sequence.parameterStart(axis);
  const float share = start / (start - sequence.parameterEnd(axis));
  if (cells <= 1 || !std::isfinite(share)) return poseOfCell(0);

  const float place = std::clamp(share, 0.0F, 1.0F) * static_cast<float>(cells - 1);
  const auto cell = static_cast<std::size_t>(place);
  const float rest = place - static_cast<float>(cell);
  Pose pose = poseOfCell(cell);
  if (rest == 0) return pose;
  const Pose next = poseOfCell(cell + 1);
  for (std::size_t bone = 0; bone < pose.size(); ++bone) {
    pose[bone] = mix(pose[bone], next[bone], rest);
  }
  return pose;
}

Pose blendedFirstFrame(const FoundSequence& found, const FileLoader& load) {
  std::optional<Blob> ani;
  const AniLoader loadAni = [&](std::string_view path) {
    if (!ani) ani = load(path);
    if (!ani) fail("{} is missing", printable(path));
    return ani->bytes();
  };
  return blendAxis(found.sequence, 1, [&](std::size_t row) {
    return blendAxis(found.sequence, 0, [&](std::size_t column) {
      return firstFrame(found.owner, found.sequence.animationAt(column, row), loadAni);
    });
  });
}

BonePose applied(const BonePose& bind, const BonePose& frame, const Sequence& sequence) {
  if (!sequence.has(Sequence::kDelta)) return frame;
  const glm::quat rotation = sequence.has(Sequence::kDeltaComesLast)
                                 ? bind.rotation * frame.rotation
                                 : frame.rotation * bind.rotation;
  return {bind.position + frame.position, rotation};
}

/// Bones are matched by name, since the sequence may belong to an included model.
Pose poseOf(const studio::Header& header, const FoundSequence& found, const FileLoader& load) {
  const Pose frame = blendedFirstFrame(found, load);
  const RecordArray<studio::Bone> animatedBones = found.owner.bones();
  std::map<std::string, std::size_t> animatedByName;
  for (std::size_t i = 0; i < frame.size(); ++i) {
    animatedByName.emplace(toLower(animatedBones[i].name()), i);
  }

  const RecordArray<studio::Bone> bones = header.bones();
  Pose pose = bindPose(header);
  for (std::size_t i = 0; i < pose.size(); ++i) {
    const auto match = animatedByName.find(toLower(bones[i].name()));
    if (match == animatedByName.end()) continue;
    const float weight = found.sequence.boneWeight(match->second);
    const BonePose moved = applied(pose[i], frame[match->second], found.sequence);
    pose[i] = weight >= 1 ? moved : mix(pose[i], moved, weight);
    if (!isInModelRange(pose[i])) fail("the pose of bone {} is not finite", i);
  }
  return pose;
}

}  // namespace

std::optional<Pose> firstFrameOfSequence(const Model& model, std::string_view sequence,
                                         const FileLoader& load) {
  SequenceFinder finder(model, load);
  const std::optional<FoundSequence> found = finder.find(sequence);
  if (!found) return std::nullopt;
  return poseOf(studio::Header(model.file.bytes()), *found, load);
}

}  // namespace bsp_to_glb::mdl
