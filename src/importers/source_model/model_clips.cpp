#include "bsp_to_glb/importers/source_model/model_clips.hpp"

#include <set>

#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/importers/sequence_choice.hpp"

namespace bsp_to_glb::importers::source {
namespace {

constexpr WarningKind kSequenceLeftOut{"sequenceLeftOut",
                                       "some sequences could not be read, and are left out"};
constexpr WarningKind kNoSuchSequence{"noSuchSequence", "no sequence matches --sequences"};

/// Runs `work`, and turns damage to the sequence into a warning.
template <class Work>
void orLeaveOut(const mdl::ModelFamily::Entry& entry, Warnings& warnings, Work&& work) {
  try {
    work();
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::Io) throw;
    warnings.add(kSequenceLeftOut, fmt::format("{}: {}", entry.sequence.label(), error.what()));
  }
}

}  // namespace

std::vector<mdl::Model> readLendingModels(const ImportContext& context,
                                          std::span<const Bone> bones) {
  std::set<std::string> names;
  for (const Bone& bone : bones) names.insert(toLower(bone.name));
  std::vector<mdl::Model> models;
  for (const Path& path : context.options.animationsFrom) {
    const Blob file = assets::readMapFile(context.mounts.files(), path);
    within("--animations-from " + path.string(), [&] {
      models.push_back(mdl::readModel(file));
      for (const Bone& bone : mdl::readSkeleton(models.back())) {
        if (names.contains(toLower(bone.name))) return;
      }
      fail("none of its bones has the name of one of this model's");
    });
  }
  return models;
}

std::vector<Clip> playSequences(const mdl::ModelFamily& family, const mdl::SequencePlayer& player,
                                const ImportContext& context) {
  const std::string& pattern = context.options.sequences;
  if (pattern == "none") return {};
  std::vector<const mdl::ModelFamily::Entry*> wanted;
  bool anyMatches = false;
  std::size_t cost = 0;
  for (const mdl::ModelFamily::Entry& entry : family.sequences()) {
    if (!isChosenSequence(context.options, entry.sequence.label())) continue;
    anyMatches = true;
    orLeaveOut(entry, context.warnings, [&] {
      cost += player.cost(entry);
      wanted.push_back(&entry);
    });
    if (cost > limits::kBonePoses) {
      fail("its sequences have more than {} poses of bones; choose fewer with --sequences",
           limits::kBonePoses);
    }
  }
  if (!anyMatches && pattern != "*") context.warnings.add(kNoSuchSequence, pattern);

  std::vector<Clip> clips(wanted.size());
  context.pool.forEach(wanted.size(), [&](std::size_t i) {
    orLeaveOut(*wanted[i], context.warnings, [&] { clips[i] = player.play(*wanted[i]); });
  });
  std::erase_if(clips, [](const Clip& clip) { return clip.poses.empty(); });
  return clips;
}

}  // namespace bsp_to_glb::importers::source
