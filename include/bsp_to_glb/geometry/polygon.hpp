#pragma once

#include "bsp_to_glb/geometry/mesh.hpp"

namespace bsp_to_glb::geometry {

/// Convex, and counter-clockwise from the front.
using Polygon = std::vector<Vertex>;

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

/// Along the front normal, twice as long as the polygon's area.
inline DVec3 areaVector(const Polygon& polygon) {
  DVec3 sum(0);
  for (std::size_t k = 1; k + 1 < polygon.size(); ++k) {
    const DVec3 first = polygon[0].position;
    sum += glm::cross(DVec3(polygon[k].position) - first, DVec3(polygon[k + 1].position) - first);
  }
  return sum;
}

}  // namespace bsp_to_glb::geometry
