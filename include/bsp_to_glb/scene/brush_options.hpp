#pragma once

namespace bsp_to_glb::scene {

/// The scene preset's options for maps that have brushes.
struct BrushOptions {
  bool csg = true;
  bool collisionMeshes = false;
};

}  // namespace bsp_to_glb::scene
