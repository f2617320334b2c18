#include "bsp_to_glb/scene/map_animations.hpp"

#include <algorithm>
#include <map>
#include <numbers>

#include <fmt/core.h>

#include "bsp_to_glb/scene/ambient_loop.hpp"
#include "bsp_to_glb/scene/animated_props.hpp"
#include "bsp_to_glb/scene/movers.hpp"

namespace bsp_to_glb::scene {
namespace {

/// One for its place and one for its rotation, of those that change.
std::vector<Track> tracksOf(const Mover& mover, const level::Motion& motion, float scale) {
  std::vector<float> times;
  Track translation{.property = Track::Property::Translation, .nodes = mover.nodes};
  Track rotation{.property = Track::Property::Rotation, .nodes = mover.nodes};
  const Placement& first = motion.waypoints.front().placement;
  // A loop that a train reaches later may differ from its rest pose without changing.
  bool shifts = motion.action == "loop";
  bool turns = shifts;
  glm::quat previous = toLocalTrs(mover.toParent, first, scale).rotation;
  for (const auto& [time, placement] : motion.waypoints) {
    const Trs trs = toLocalTrs(mover.toParent, placement, scale);
    const glm::quat turn = glm::dot(trs.rotation, previous) < 0 ? -trs.rotation : trs.rotation;
    previous = turn;
    times.push_back(time);
    translation.values.insert(translation.values.end(),
                              {trs.translation.x, trs.translation.y, trs.translation.z});
    rotation.values.insert(rotation.values.end(), {turn.x, turn.y, turn.z, turn.w});
    shifts = shifts || glm::distance(placement.origin, first.origin) > 0.01F;
    turns = turns || glm::distance(placement.angles, first.angles) > 0.01F;
  }
  translation.times = rotation.times = std::make_shared<const std::vector<float>>(std::move(times));
  std::vector<Track> tracks;
  if (shifts) tracks.push_back(std::move(translation));
  if (turns) tracks.push_back(std::move(rotation));
  return tracks;
}

Animation pulseOf(const level::Pulse& pulse, std::size_t material) {
  constexpr int kSteps = 12;
  std::vector<float> times;
  Track track{.property = Track::Property::BaseColour, .nodes = {material}};
  for (int step = 0; step <= kSteps; ++step) {
    times.push_back(pulse.period * static_cast<float>(step) / kSteps);
    const float turns = static_cast<float>(step % kSteps) / kSteps + pulse.phase;
    const Vec4 colour = glm::mix(pulse.low, pulse.high,
                                 0.5F + 0.5F * std::sin(2 * std::numbers::pi_v<float> * turns));
    for (int i = 0; i < 4; ++i) track.values.push_back(std::clamp(colour[i], 0.0F, 1.0F));
  }
  track.times = std::make_shared<const std::vector<float>>(std::move(times));
  return {.name = fmt::format("material_{}.pulse", material),
          .tracks = {std::move(track)},
          .action = "pulse",
          .loops = true};
}

void addMaterials(const std::vector<Material>& materials, AmbientLoop& ambient) {
  for (std::size_t index = 0; index < materials.size(); ++index) {
    const level::Pbr& pbr = materials[index].pbr;
    if (pbr.pulse) ambient.add(pulseOf(*pbr.pulse, index));
    if (!pbr.scroll) continue;
    if (pbr.baseTexture) ambient.addScroll(Track::Property::BaseTextureOffset, index, *pbr.scroll);
    if (pbr.emissiveTexture)
      ambient.addScroll(Track::Property::EmissiveTextureOffset, index, *pbr.scroll);
  }
}

/// Entities often share a name. Their animations then have the entity's index too.
void makeNamesUnique(std::vector<Animation>& animations) {
  std::map<std::string, std::size_t> counts;
  for (const Animation& animation : animations) ++counts[animation.name];
  for (Animation& animation : animations) {
    if (counts[animation.name] == 1) continue;
    do {
      animation.name.insert(animation.name.rfind('.'),
                            fmt::format("_{}", animation.entityIndex.value_or(0)));
    } while (!counts.try_emplace(animation.name, 1).second);
  }
}

}  // namespace

void addMapAnimations(Scene& scene, const level::Level& level, float scale) {
  AmbientLoop ambient;
  std::vector<Animation> waiting;
  for (Animation& clip : addSkinsOfProps(scene, level, scale)) {
    if (clip.sequence) {
      waiting.push_back(std::move(clip));
    } else {
      ambient.add(std::move(clip));
    }
  }
  addMaterials(scene.materials, ambient);
  for (const Mover& mover : linkMovers(scene, level, scale)) {
    for (const level::Motion& motion : mover.motions) {
      Animation animation{.name = fmt::format("{}.{}", mover.name, motion.action),
                          .tracks = tracksOf(mover, motion, scale),
                          .action = motion.action,
                          .entityIndex = mover.entityIndex,
                          .loops = motion.loops,
                          .returnsAfter = motion.returnsAfter};
      if (animation.tracks.empty()) continue;
      if (motion.loops && motion.startsItself) {
        ambient.add(std::move(animation));
      } else {
        waiting.push_back(std::move(animation));
      }
    }
  }
  scene.animations = std::move(ambient).finish();
  std::move(waiting.begin(), waiting.end(), std::back_inserter(scene.animations));
  makeNamesUnique(scene.animations);
}

}  // namespace bsp_to_glb::scene
