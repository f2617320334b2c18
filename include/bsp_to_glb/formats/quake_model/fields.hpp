#pragma once

#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"

namespace bsp_to_glb::quake {

/// Three numbers that are small enough for sums and products of them to stay finite.
inline Vec3 boundedVec3(ByteView bytes, std::size_t at) {
  const Vec3 value = bytes.vec3(at);
  for (int axis = 0; axis < 3; ++axis) {
    if (std::isnan(value[axis]) || std::abs(value[axis]) > limits::kQuakeCoordinate) {
      fail("{}: {} is not a number within {} of 0", bytes.name(), value[axis],
           limits::kQuakeCoordinate);
    }
  }
  return value;
}

}  // namespace bsp_to_glb::quake
