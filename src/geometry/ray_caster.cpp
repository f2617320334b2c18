#include "bsp_to_glb/geometry/ray_caster.hpp"

#include <algorithm>

namespace bsp_to_glb::geometry {
namespace {

Vec3 cornerSum(const RayCaster::Target& target) {
  return target.corners[0] + target.corners[1] + target.corners[2];
}

/// The slab test, for the part of the segment before `limit`.
bool reaches(const Box& box, const Vec3& from, const Vec3& inverse, float limit) {
  const Vec3 atMin = (box.min - from) * inverse;
  const Vec3 atMax = (box.max - from) * inverse;
  const Vec3 enter = glm::min(atMin, atMax);
  const Vec3 leave = glm::max(atMin, atMax);
  return std::max({enter.x, enter.y, enter.z, 0.0F}) <=
         std::min({leave.x, leave.y, leave.z, limit});
}

}  // namespace

// Möller and Trumbore, "Fast, minimum storage ray-triangle intersection", 1997.
std::optional<double> crossing(const Corners& triangle, const DVec3& from, const DVec3& along) {
  constexpr double kEdgeSlack = 1e-6;
  const DVec3 corner = triangle[0];
  const DVec3 first = DVec3(triangle[1]) - corner;
  const DVec3 second = DVec3(triangle[2]) - corner;
  const DVec3 p = glm::cross(along, second);
  const DVec3 q = glm::cross(from - corner, first);
  const double determinant = glm::dot(first, p);
  if (determinant == 0) return std::nullopt;
  const DVec3 at =
      DVec3(glm::dot(from - corner, p), glm::dot(along, q), glm::dot(second, q)) / determinant;
  const bool inside = at.x >= -kEdgeSlack && at.y >= -kEdgeSlack && at.x + at.y <= 1 + kEdgeSlack;
  return inside && at.z >= 0 && at.z <= 1 ? std::optional(at.z) : std::nullopt;
}

RayCaster::RayCaster(std::vector<Target> targets) : targets_(std::move(targets)) {
  if (!targets_.empty()) build(0, static_cast<std::uint32_t>(targets_.size()));
}

void RayCaster::build(std::uint32_t first, std::uint32_t count) {
  constexpr std::uint32_t kLeafSize = 8;
  const std::size_t index = nodes_.size();
  nodes_.push_back({{}, first, count <= kLeafSize ? count : 0, 0});
  const auto begin = targets_.begin() + first;
  Box bounds;
  if (count <= kLeafSize) {
    for (auto target = begin; target != begin + count; ++target) {
      for (const Vec3& corner : target->corners) bounds.add(corner);
    }
    bounds = bounds.grown(0.1F);  // a wall's box is flat, and rounding would miss it
  } else {
    Box centres;
    std::for_each(begin, begin + count, [&](const Target& each) { centres.add(cornerSum(each)); });
    const int axis = largestAxis(centres.size());
    std::nth_element(
        begin, begin + count / 2, begin + count,
        [&](const Target& a, const Target& b) { return cornerSum(a)[axis] < cornerSum(b)[axis]; });
    build(first, count / 2);
    build(first + count / 2, count - count / 2);
    const Node& left = nodes_[index + 1];
    bounds = left.bounds;
    bounds.add(nodes_[left.next].bounds);
  }
  nodes_[index].bounds = bounds;
  nodes_[index].next = static_cast<std::uint32_t>(nodes_.size());
}

const RayCaster::Target* RayCaster::firstHit(const Vec3& from, const Vec3& to) const {
  const Vec3 along = to - from;
  Vec3 inverse;
  for (int axis = 0; axis < 3; ++axis) inverse[axis] = along[axis] == 0 ? 1e30F : 1 / along[axis];
  const Target* hit = nullptr;
  double nearest = 1;
  for (std::size_t index = 0; index < nodes_.size();) {
    const Node& node = nodes_[index];
    if (!reaches(node.bounds, from, inverse, static_cast<float>(nearest))) {
      index = node.next;
      continue;
    }
    for (std::size_t i = node.first; i < node.first + node.count; ++i) {
      const std::optional<double> fraction = crossing(targets_[i].corners, from, along);
      if (!fraction || *fraction >= nearest) continue;
      nearest = *fraction;
      hit = &targets_[i];
    }
    ++index;
  }
  return hit;
}

}  // namespace bsp_to_glb::geometry
