#pragma once

#include "bsp_to_glb/geometry/polygon.hpp"

namespace bsp_to_glb::geometry {

struct Basis {
  Vec3 u;
  Vec3 v;
  Vec3 normal;
};

/// For a decal: upright on walls; on floors and ceilings, U runs along X.
Basis uprightBasis(const Vec3& normal);

/// Throws a textured quad along its normal onto surfaces, as a slide projector would.
class Projector {
 public:
  /// `corners` are along the basis' u and v from `origin`, and may run either way round. Their
  /// texture coordinates are (u0, v0), (u0, v1), (u1, v1) and (u1, v0).
  Projector(const Vec3& origin, const Basis& basis, const std::array<Vec2, 4>& corners,
            const Vec2& uRange, const Vec2& vRange);

  /// The part of `surface` that the quad covers, with the quad's texture coordinates. That is one
  /// piece or none, or two under a concave quad.
  std::vector<Polygon> project(const Polygon& surface) const;
  /// Whether nothing inside `box` can be covered, for a quick refusal.
  bool misses(const Box& box) const;

 private:
  DVec2 onQuadPlane(const Vec3& position) const;
  Vec2 uvAt(const DVec2& point) const;

  DVec3 origin_;
  std::array<DVec3, 2> toQuadPlane_{};
  std::array<DVec2, 4> corners_{};
  std::vector<std::vector<DVec2>> convexParts_;  // counter-clockwise
  Vec2 uRange_;
  Vec2 vRange_;
};

}  // namespace bsp_to_glb::geometry
