// These formats have no animations, only frames, which the game's code plays by number. Their
// authors named them "run1", "run2" and so on, which is enough to tell the animations apart.
#include <map>
#include <set>

#include <fmt/core.h>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/quake_model/frame_model.hpp"

namespace bsp_to_glb::quake {
namespace {

/// The rate at which both games think.
constexpr float kGameFramesPerSecond = 10;
/// In Quake II, "pain304" is frame 4 of the third pain.
constexpr std::int64_t kFramesPerVariant = 100;
constexpr std::string_view kLoopingRuns = "stand* idle* walk* run hover swim fly crstnd crwalk";

struct FrameName {
  std::string_view stem;
  std::int64_t number = 0;
};

FrameName splitFrameName(std::string_view name) {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  const std::string_view stem = name.substr(0, digits);
  return {.stem = stem.substr(0, stem.find_last_not_of("_.- ") + 1),
          .number = leadingInt(name.substr(digits))};
}

bool continuesRun(const FrameName& last, const FrameName& next) {
  if (last.stem != next.stem || next.number < last.number) return false;
  const bool startsVariant =
      next.number > kFramesPerVariant && next.number % kFramesPerVariant == 1;
  return !startsVariant || next.number <= last.number + 1;
}

struct FrameRun {
  FrameName name;  // of its first frame
  FrameModel::FrameGroup frames;
  bool isGroup = false;
};

std::vector<FrameRun> splitIntoRuns(const FrameModel& model) {
  std::vector<FrameRun> runs;
  FrameName last;
  for (const FrameModel::FrameGroup& group : model.groups) {
    const FrameName name = splitFrameName(model.frames[group.first].name);
    const bool isGroup = group.count > 1;
    if (!isGroup && !runs.empty() && !runs.back().isGroup && continuesRun(last, name)) {
      ++runs.back().frames.count;
    } else {
      runs.push_back({.name = name, .frames = group, .isGroup = isGroup});
    }
    last = name;
  }
  return runs;
}

Clip clipOfRun(const FrameRun& run) {
  constexpr float kShortestLoop = 0.001F;
  constexpr float kLongestLoop = 3600;
  const auto [first, count, seconds] = run.frames;
  Clip clip{.framesPerSecond = kGameFramesPerSecond};
  if (run.isGroup && seconds >= kShortestLoop && seconds <= kLongestLoop)
    clip.framesPerSecond = static_cast<float>(count) / seconds;
  for (std::size_t i = 0; i < count; ++i)
    clip.morphTargets.push_back(static_cast<std::uint32_t>(first + i));
  // A loop ends where it began, or a viewer would jump there.
  if (count > 1 && (run.isGroup || matchesAnyOf(run.name.stem, kLoopingRuns)))
    clip.morphTargets.push_back(static_cast<std::uint32_t>(first));
  return clip;
}

}  // namespace

std::vector<Clip> findFrameRuns(const FrameModel& model) {
  const std::vector<FrameRun> runs = splitIntoRuns(model);
  std::map<std::string_view, std::size_t> runsOfStem;
  for (const FrameRun& run : runs) ++runsOfStem[run.name.stem];

  std::vector<Clip> clips;
  std::set<std::string> taken;
  for (const FrameRun& run : runs) {
    std::string name(run.name.stem.empty() ? "frames" : run.name.stem);
    if (runsOfStem[run.name.stem] > 1 && run.name.number > kFramesPerVariant)
      name += std::to_string(run.name.number / kFramesPerVariant);
    Clip& clip = clips.emplace_back(clipOfRun(run));
    clip.name = name;
    for (int copy = 2; !taken.insert(clip.name).second; ++copy)
      clip.name = fmt::format("{}_{}", name, copy);
  }
  return clips;
}

}  // namespace bsp_to_glb::quake
