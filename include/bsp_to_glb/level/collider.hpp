#pragma once

#include <optional>
#include <string>

#include "bsp_to_glb/geometry/brush.hpp"
#include "bsp_to_glb/geometry/mesh.hpp"

namespace bsp_to_glb::level {

/// A shape that players collide with.
struct Collider {
  /// Unique within a map.
  std::string name;
  /// Otherwise it is an open surface.
  bool convex = true;
  /// In the world's axes and units.
  std::vector<Vec3> positions;
  std::vector<geometry::Triangle> triangles;
  std::optional<std::size_t> entityIndex;
};

Collider hullCollider(std::string name, const geometry::Hull& hull);
Collider surfaceCollider(std::string name, const geometry::Mesh& mesh);

}  // namespace bsp_to_glb::level
