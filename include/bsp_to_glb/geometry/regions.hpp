#pragma once

#include <span>
#include <vector>

#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb::geometry {

struct WeightedPoint {
  std::size_t id;
  Vec3 position;
  std::size_t weight;
};

/// Divides points among `count` box-shaped regions of about equal weight, numbered from `first`,
/// and writes each point's to `regionOfId`. There are fewer if the points run out.
void divideIntoRegions(std::span<WeightedPoint> points, std::size_t count,
                       std::vector<std::size_t>& regionOfId, std::size_t first = 0);

}  // namespace bsp_to_glb::geometry
