#pragma once

#include "bsp_to_glb/formats/bsp/lights.hpp"
#include "bsp_to_glb/formats/bsp/map.hpp"
#include "bsp_to_glb/geometry/ray_caster.hpp"
#include "bsp_to_glb/importers/source_bsp/leaf_tree.hpp"
#include "bsp_to_glb/lighting/light_probe.hpp"

namespace bsp_to_glb::importers::source {

/// Measures light anywhere in a compiled Source map. Any thread may ask.
class LightProber {
 public:
  /// `tree` and `world` must outlive it.
  LightProber(const bsp::Map& map, bool hdr, const LeafTree& tree,
              const geometry::RayCaster& world);

  /// At the first of `places` that is in open space, or else near the first.
  lighting::LightProbe probe(std::span<const Vec3> places) const;

 private:
  lighting::AmbientCube ambientAt(const Vec3& point) const;
  bool reaches(const lighting::Emitter& light, const Vec3& point) const;

  const LeafTree& tree_;
  const geometry::RayCaster& world_;
  bsp::LeafAmbience ambience_;
  std::vector<lighting::Emitter> lights_;
};

}  // namespace bsp_to_glb::importers::source
