#pragma once

#include <array>
#include <optional>
#include <vector>

#include "bsp_to_glb/geometry/ray_caster.hpp"

namespace bsp_to_glb::demo {

/// Finds where rays meet triangles, from either side.
class Tracer {
 public:
  struct Triangle {
    std::array<Vec3, 3> corners;
    std::array<Vec2, 3> coordinates;  // a hit has them interpolated
    std::size_t owner;
  };
  struct Hit {
    std::size_t owner;
    Vec2 coordinates;
  };

  explicit Tracer(std::vector<Triangle> triangles);

  std::optional<Hit> firstHit(const Vec3& from, const Vec3& direction, float reach = 1e5F) const;

 private:
  std::vector<Triangle> triangles_;
  geometry::RayCaster caster_;
};

}  // namespace bsp_to_glb::demo
