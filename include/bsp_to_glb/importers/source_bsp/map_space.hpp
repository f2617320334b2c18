#pragma once

#include "bsp_to_glb/importers/source_bsp/faces.hpp"
#include "bsp_to_glb/importers/source_bsp/light_prober.hpp"
#include "bsp_to_glb/level/level.hpp"
#include "bsp_to_glb/lighting/light_probe.hpp"

namespace bsp_to_glb::importers::source {

/// Answers what is where in a compiled map: its 3D skybox, its walls and its light. Any thread
/// may ask.
class MapSpace {
 public:
  MapSpace(const BspFaces& faces, bool hdr);

  /// The 3D skybox is ordinary geometry in the area that holds the sky_camera.
  bool inSkybox(const Box& bounds) const;
  const Transform& skyboxTransform() const { return skyboxTransform_; }

  /// The game draws the skybox behind everything; a viewer would draw it through the map's floors
  /// and rooms. Cuts away the parts of a skybox mesh that would be in open space above the map.
  void trimSkybox(geometry::Mesh& mesh) const;

  const LeafTree& tree() const { return tree_; }
  /// The share of a segment that lies before the first of the world's opaque faces.
  float shareBeforeWall(const Vec3& from, const Vec3& to) const;

  /// See `LightProber::probe`.
  lighting::LightProbe probe(std::span<const Vec3> places) const;

 private:
  void findSkybox();
  const geometry::RayCaster& walls() const;
  bool isOverTheMap(const geometry::BspTree::Piece& piece, const Transform& toWorld) const;

  const BspFaces& faces_;
  bool hdr_;
  LeafTree tree_;
  std::optional<std::uint32_t> skyboxArea_;
  Box skyboxBounds_;
  Box mapBounds_;
  Transform skyboxTransform_;
  Lazy<geometry::RayCaster> walls_;
  Lazy<LightProber> prober_;
};

}  // namespace bsp_to_glb::importers::source
