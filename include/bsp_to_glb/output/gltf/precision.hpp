#pragma once

#include <vector>

#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::output {

/// The grids to which a packed GLB rounds its numbers. Each is given as a power of two.
struct Precision {
  /// A quarter of a texel of a texture 1,024 wide, and a sixteenth of one of an atlas 4,096 wide.
  static constexpr int kUv = -12;
  static constexpr int kLightmapUv = -16;
  /// Linear light needs two bits more than sRGB, or it would band in the dark.
  static constexpr int kLight = -10;
  static constexpr int kNormalOffset = -7;

  /// For the positions of the map's own surfaces, and of all that is placed among them. There is
  /// one grid for the whole scene, so that corners which meet still meet.
  int surfaces = 0;
  /// For the positions of models, which meet nothing edge to edge.
  int models = 0;
  /// For each of the scene's meshes, one of those two.
  std::vector<int> ofMesh;
};

/// `unitScale` is the scene's units for each of the map's.
Precision choosePrecision(const scene::Scene& scene, float unitScale);

}  // namespace bsp_to_glb::output
