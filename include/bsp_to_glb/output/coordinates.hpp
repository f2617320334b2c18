#pragma once

#include <string_view>

#include <glm/mat4x4.hpp>

#include "bsp_to_glb/core/transform.hpp"

namespace bsp_to_glb::output {

/// What outputs call `toGltfAxes`, in their field `coordinateTransform`.
constexpr std::string_view kCoordinateTransform = "Source XYZ to glTF X,Z,-Y";

inline glm::mat4 matrixOf(const Transform& transform) {
  const auto& [x, y, z] = transform.axes;
  return {Vec4(x, 0), Vec4(y, 0), Vec4(z, 0), Vec4(transform.origin, 1)};
}

}  // namespace bsp_to_glb::output
