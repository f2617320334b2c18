#pragma once

#include "bsp_to_glb/geometry/mesh.hpp"

namespace bsp_to_glb::geometry {

/// Convex, and counter-clockwise from the front.
using Polygon = std::vector<Vertex>;

inline Polygon polygonOf(const Mesh& mesh, const Triangle& triangle) {
  return {mesh.vertices[triangle[0]], mesh.vertices[triangle[1]], mesh.vertices[triangle[2]]};
}

/// Adds the polygon to a mesh, as a fan.
inline void append(Mesh& mesh, const Polygon& polygon) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), polygon.begin(), polygon.end());
  for (std::uint32_t k = 1; k + 1 < polygon.size(); ++k) {
    const Triangle triangle{first, first + k, first + k + 1};
    if (!isZeroArea(mesh.areaVector(triangle))) mesh.triangles.push_back(triangle);
  }
}

/// The part of `polygon` where `height(vertex)` is not negative; empty if that has no area.
template <class Height>
Polygon clip(const Polygon& polygon, Height&& height) {
  Polygon kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vertex& from = polygon[i];
    const Vertex& to = polygon[(i + 1) % polygon.size()];
    const double atFrom = height(from);
    const double atTo = height(to);
    if (atFrom >= 0) kept.push_back(from);
    // Always from the kept end, so that neighbours cut their shared edge at the same point.
    if (atFrom > 0 && atTo < 0) {
      kept.push_back(mix(from, to, static_cast<float>(atFrom / (atFrom - atTo))));
    } else if (atFrom < 0 && atTo > 0) {
      kept.push_back(mix(to, from, static_cast<float>(atTo / (atTo - atFrom))));
    }
  }
  if (kept.size() < 3) kept.clear();
  return kept;
}

}  // namespace bsp_to_glb::geometry
