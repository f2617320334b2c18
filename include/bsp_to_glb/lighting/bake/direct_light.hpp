#pragma once

#include "bsp_to_glb/lighting/bake/charts.hpp"
#include "bsp_to_glb/lighting/bake/light_rig.hpp"
#include "bsp_to_glb/lighting/light_grid.hpp"

namespace bsp_to_glb::lighting {

/// Further than any map is wide.
constexpr float kAcrossAnyMap = 250'000;

struct StyledLight {
  std::uint16_t style = 0;
  LightGrid grid;
};

/// The light that comes straight from lamps and suns. Any thread may ask.
class DirectLight {
 public:
  /// Lamps that give less than `faint` share one test for shadow.
  DirectLight(const LightRig& rig, const geometry::RayCaster& walls, float faint)
      : rig_(rig), walls_(walls), faint_(faint) {}

  /// Style 0 comes first, and then up to three others. With `smoothsEdges`, luxels at the edge of a
  /// shadow take four more samples.
  std::vector<StyledLight> onChart(const Chart& chart, bool smoothsEdges) const;

  /// What one lamp gives a surface there, if nothing is in between.
  static Vec3 unshadowed(const Lamp& lamp, const Vec3& point, const Vec3& normal);
  /// A ray that leaves an unsealed map counts as having reached the sky.
  bool reaches(const Lamp& lamp, const Vec3& point) const;

 private:
  using Lamps = std::vector<const Lamp*>;

  bool mayLight(const Lamp& lamp, const Box& box) const;
  Vec3 sumAt(const Lamps& lamps, const Vec3& point, const Vec3& normal) const;
  LightGrid sumOver(const Chart& chart, std::span<const SamplePoint> samples,
                    const Lamps& lamps) const;
  void smoothEdges(LightGrid& grid, std::span<const SamplePoint> samples, const Lamps& lamps) const;

  const LightRig& rig_;
  const geometry::RayCaster& walls_;
  float faint_;
};

}  // namespace bsp_to_glb::lighting
