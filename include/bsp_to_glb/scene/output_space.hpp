#pragma once

#include "bsp_to_glb/core/transform.hpp"

namespace bsp_to_glb::scene {

/// The same transform in glTF's axes, with `scale` output units for each of the map's.
inline Transform inOutputSpace(const Transform& transform, float scale) {
  Transform result = toGltfAxes(transform);
  result.origin *= scale;
  return result;
}

}  // namespace bsp_to_glb::scene
