#pragma once

#include "bsp_to_glb/formats/bsp/overlays.hpp"
#include "bsp_to_glb/geometry/projector.hpp"
#include "bsp_to_glb/importers/source_bsp/faces.hpp"

namespace bsp_to_glb::importers::source {

/// The part of an overlay or decal on one face, or on one triangle of a displacement. It lies on
/// the surface, in its model's space, and keeps the surface's normals and luxels.
struct Fragment {
  std::uint32_t face;
  Vec3 planeNormal;
  geometry::Polygon polygon;
};

/// Whether an overlay lists a face, and only faces that a model owns.
bool hasSoundTargets(const bsp::Overlay& overlay, const BspFaces& faces);
/// The overlay must have sound targets.
std::vector<Fragment> projectOverlay(const bsp::Overlay& overlay, const BspFaces& faces);

/// Finds the surfaces under decals, which unlike overlays come with nothing but a point.
class DecalPlacer {
 public:
  struct Placement {
    std::uint32_t face;     // the one that was hit
    geometry::Basis basis;  // on that face
    std::vector<Fragment> fragments;
  };

  DecalPlacer(const BspFaces& faces, ThreadPool& pool);

  /// `size` is in map units. Nothing if no face is near. Any thread may call.
  std::optional<Placement> place(const Vec3& origin, const Vec2& size) const;

 private:
  struct Hit {
    std::uint32_t face;
    Vec3 normal;
    double fraction;
  };
  template <class Visit>
  void forEachFaceIn(const bsp::PlacedModel& model, const Box& box, Visit&& visit) const;
  std::optional<Hit> firstHit(const Vec3& origin) const;

  const BspFaces& faces_;
  std::vector<Box> bounds_;
  Budget steps_{"steps in the search for the surfaces under decals", limits::kDecalSearchSteps};
};

}  // namespace bsp_to_glb::importers::source
