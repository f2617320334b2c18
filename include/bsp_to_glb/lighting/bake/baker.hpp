#pragma once

#include <functional>

#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/lighting/bake/direct_light.hpp"
#include "bsp_to_glb/lighting/bake/quality.hpp"
#include "bsp_to_glb/lighting/light_probe.hpp"

namespace bsp_to_glb::lighting {

/// What light is baked for.
struct BakeScene {
  LightRig rig;
  std::vector<Chart> charts;
  /// The sky, and walls that are not drawn.
  std::vector<geometry::RayCaster::Target> unseenWalls;
  /// They cast shadows on charts, but not on each other.
  std::vector<geometry::RayCaster::Target> props;
};

/// Direct light is found at every luxel. The sky and what other surfaces reflect are gathered on a
/// coarser grid, whose rays are kept, so that a further bounce costs no tracing.
class Baker {
 public:
  /// It does all the work. `report` takes the share that is done, on any thread.
  Baker(BakeScene scene, Quality quality, ThreadPool& pool,
        const std::function<void(float)>& report);

  const LightRig& rig() const { return scene_.rig; }
  /// As sums, which `LightRig::toLinear` takes.
  const std::vector<StyledLight>& lightOn(std::size_t chart) const { return light_[chart]; }
  /// From the lamps of the styles that `isOn`. Any thread may ask.
  LightProbe probe(const Box& bounds, const std::function<bool(std::uint16_t)>& isOn) const;

 private:
  struct Gathered;

  /// The call with props comes first, and fills `owners_`.
  std::vector<geometry::RayCaster::Target> gatherTargets(bool withProps);
  /// The index in `reflected_` of what a ray has met, if that is the front of a chart.
  std::optional<std::uint32_t> sampleHit(const geometry::RayCaster::Hit& hit) const;
  Vec3 skyAlong(const Vec3& direction) const {
    return direction.z > 0 ? rig().skyAbove : rig().skyBelow;
  }
  Gathered gather(std::size_t chart, std::span<const Vec3> directions) const;
  void bounce(std::vector<Gathered>& gathered, int bounces, ThreadPool& pool);
  void addGathered(std::size_t chart, const Gathered& gathered);
  AmbientCube indirectLightAt(const Vec3& point, const geometry::RayCaster& walls) const;

  BakeScene scene_;
  /// For the first targets of either caster, their chart and triangle.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> owners_;
  geometry::RayCaster walls_;
  std::optional<geometry::RayCaster> wallsWithoutProps_;
  std::vector<std::vector<StyledLight>> light_;
  std::vector<SampleGrid> coarseGrids_;
  /// What each coarse sample of each chart reflects, and where each chart's begin.
  std::vector<Vec3> reflected_;
  std::vector<std::uint32_t> firstSamples_;
};

}  // namespace bsp_to_glb::lighting
