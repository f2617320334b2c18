#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb::geometry {

/// In the map's axes and units.
struct Vertex {
  Vec3 position{0};
  Vec3 normal{0, 0, 1};
  Vec2 uv{0};       // 1 is one repeat of the texture
  Vec2 luxel{0};    // whole numbers are the centres of the face's own light samples
  float alpha = 0;  // 0 to 255, towards a blended material's second texture
};

/// The normal is left unnormalised.
inline Vertex mix(const Vertex& a, const Vertex& b, float t) {
  const auto blend = [t](const auto& from, const auto& to) { return from + (to - from) * t; };
  return {blend(a.position, b.position), blend(a.normal, b.normal), blend(a.uv, b.uv),
          blend(a.luxel, b.luxel), blend(a.alpha, b.alpha)};
}

/// Counter-clockwise from the front.
using Triangle = std::array<std::uint32_t, 3>;

struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<Triangle> triangles;

  /// Along the front normal, twice as long as the triangle's area.
  DVec3 areaVector(const Triangle& triangle) const {
    const DVec3 first = vertices[triangle[0]].position;
    return glm::cross(DVec3(vertices[triangle[1]].position) - first,
                      DVec3(vertices[triangle[2]].position) - first);
  }
  Box bounds() const {
    Box box;
    for (const Vertex& vertex : vertices) box.add(vertex.position);
    return box;
  }
};

inline bool isZeroArea(const DVec3& areaVector) {
  return glm::dot(areaVector, areaVector) <= 4e-20;
}

/// Positive if `b` is counter-clockwise from `a`.
inline double cross(const DVec2& a, const DVec2& b) {
  return a.x * b.y - a.y * b.x;
}

/// Equal for positions that differ only by rounding.
using WeldKey = std::array<std::int32_t, 3>;
constexpr float kWeldStepsPerUnit = 16;

inline WeldKey weldKey(const Vec3& position) {
  // Off the halves, where grid-aligned corners would round either way.
  const Vec3 steps = glm::floor(glm::clamp(position, -1e7F, 1e7F) * kWeldStepsPerUnit + 0.37F);
  return {static_cast<std::int32_t>(steps.x), static_cast<std::int32_t>(steps.y),
          static_cast<std::int32_t>(steps.z)};
}

/// dot(axis.xyz, point) + axis.w, as texture and lightmap axes are applied.
inline DVec2 project(const std::array<Vec4, 2>& axes, const DVec3& point) {
  return {glm::dot(DVec3(axes[0]), point) + axes[0].w, glm::dot(DVec3(axes[1]), point) + axes[1].w};
}

/// The two coordinates of a point that a seamless texture uses on a face that looks along `axis`.
inline Vec2 projectAlong(int axis, const Vec3& point) {
  if (axis == 0) return {point.z, point.y};
  return axis == 1 ? Vec2(point.x, point.z) : Vec2(point.x, point.y);
}

}  // namespace bsp_to_glb::geometry
