#pragma once

#include "bsp_to_glb/formats/bsp/lights.hpp"
#include "bsp_to_glb/geometry/bsp_tree.hpp"
#include "bsp_to_glb/geometry/ray_caster.hpp"
#include "bsp_to_glb/lighting/light_styles.hpp"

namespace bsp_to_glb::lighting {

/// The light that a light gives at `point` to a surface that faces it, shadows aside.
Vec3 lightArriving(const bsp::WorldLight& light, const Vec3& point);

/// The light around one place, for things that have no lightmap.
struct LightProbe {
  bsp::AmbientCube ambient{};
  std::vector<const bsp::WorldLight*> lights;  // the strongest of those that reach the place

  Vec3 shade(const Vec3& position, const Vec3& normal) const;
};

/// Measures light anywhere in a compiled Source map. Any thread may ask.
class LightProber {
 public:
  /// `tree` and `world` must outlive it.
  LightProber(const bsp::Map& map, bool hdr, const geometry::BspTree& tree,
              const geometry::RayCaster& world);

  /// At the first of `places` that is in open space, or else near the first.
  LightProbe probe(std::span<const Vec3> places) const;

 private:
  bsp::AmbientCube ambientAt(const Vec3& point) const;
  bool reaches(const bsp::WorldLight& light, const Vec3& point) const;

  const geometry::BspTree& tree_;
  const geometry::RayCaster& world_;
  bsp::LeafAmbience ambience_;
  std::vector<bsp::WorldLight> lights_;
};

}  // namespace bsp_to_glb::lighting
