#include "bsp_to_glb/geometry/regions.hpp"

#include <algorithm>

namespace bsp_to_glb::geometry {

void divideIntoRegions(std::span<WeightedPoint> points, std::size_t count,
                       std::vector<std::size_t>& regionOfId, std::size_t first) {
  if (count <= 1 || points.size() <= 1) {
    for (const WeightedPoint& point : points) regionOfId[point.id] = first;
    return;
  }
  Box bounds;
  std::size_t total = 0;
  for (const WeightedPoint& point : points) {
    bounds.add(point.position);
    total += point.weight;
  }
  const int axis = largestAxis(bounds.size());
  std::stable_sort(points.begin(), points.end(),
                   [&](const WeightedPoint& a, const WeightedPoint& b) {
                     return a.position[axis] < b.position[axis];
                   });
  const std::size_t lower = count / 2;
  std::size_t cut = 1;
  for (std::size_t weight = points[0].weight;
       cut + 1 < points.size() && weight * count < total * lower;) {
    weight += points[cut++].weight;
  }
  divideIntoRegions(points.first(cut), lower, regionOfId, first);
  divideIntoRegions(points.subspan(cut), count - lower, regionOfId, first + lower);
}

}  // namespace bsp_to_glb::geometry
