#pragma once

#include <cmath>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace bsp_to_glb {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using DVec2 = glm::dvec2;
using DVec3 = glm::dvec3;

template <glm::length_t N, class T>
bool isFinite(const glm::vec<N, T>& vector) {
  for (glm::length_t i = 0; i < N; ++i) {
    if (!std::isfinite(vector[i])) return false;
  }
  return true;
}

/// The direction of `vector`, or `fallback` if it has none.
inline Vec3 unitOr(const DVec3& vector, const Vec3& fallback) {
  const double length = glm::length(vector);
  return length > 0 && std::isfinite(length) ? Vec3(vector / length) : fallback;
}

/// The first of the largest components.
inline int largestAxis(const Vec3& v) {
  return v.x >= v.y && v.x >= v.z ? 0 : v.y >= v.z ? 1 : 2;
}

/// An axis-aligned box. It starts empty.
struct Box {
  Vec3 min{std::numeric_limits<float>::max()};
  Vec3 max{std::numeric_limits<float>::lowest()};

  bool empty() const { return min.x > max.x; }
  Vec3 centre() const { return (min + max) * 0.5F; }
  Vec3 size() const { return max - min; }
  void add(const Vec3& point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  void add(const Box& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
  Box grown(float margin) const { return {min - margin, max + margin}; }
  bool touches(const Box& other) const {
    return min.x <= other.max.x && min.y <= other.max.y && min.z <= other.max.z &&
           other.min.x <= max.x && other.min.y <= max.y && other.min.z <= max.z;
  }
};

/// The points p with dot(normal, p) <= distance.
struct HalfSpace {
  DVec3 normal{0};  // of unit length, or zero for a side that has no plane
  double distance = 0;

  double heightOf(const DVec3& point) const { return glm::dot(normal, point) - distance; }
};

/// The points p with dot(normal, p) == distance.
struct Plane {
  Vec3 normal{0};
  float distance = 0;

  float heightOf(const Vec3& point) const { return glm::dot(normal, point) - distance; }
};

}  // namespace bsp_to_glb
