#include "tracer.hpp"

namespace bsp_to_glb::demo {
namespace {

std::vector<geometry::RayCaster::Target> targetsOf(const std::vector<Tracer::Triangle>& triangles) {
  std::vector<geometry::RayCaster::Target> targets;
  targets.reserve(triangles.size());
  for (const Tracer::Triangle& triangle : triangles) targets.push_back({triangle.corners, false});
  return targets;
}

}  // namespace

Tracer::Tracer(std::vector<Triangle> triangles)
    : triangles_(std::move(triangles)), caster_(targetsOf(triangles_)) {}

std::optional<Tracer::Hit> Tracer::firstHit(const Vec3& from, const Vec3& direction,
                                            float reach) const {
  const auto hit = caster_.cast(from, direction * reach);
  if (!hit) return std::nullopt;
  const auto& [a, b, c] = triangles_[hit->target].coordinates;
  return Hit{triangles_[hit->target].owner,
             a + (b - a) * hit->weights.x + (c - a) * hit->weights.y};
}

}  // namespace bsp_to_glb::demo
