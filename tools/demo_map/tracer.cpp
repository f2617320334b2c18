#include "tracer.hpp"

#include <algorithm>
#include <span>

namespace bsp_to_glb::demo {
namespace {

using Triangle = Tracer::Triangle;

constexpr float kMiss = std::numeric_limits<float>::infinity();

void include(Box& box, const Triangle& triangle) {
  for (const Vec3& corner : triangle.corners) box.add(corner);
}

/// Stable, so that the tree is the same with every standard library.
void sortAlong(std::span<Triangle> triangles, int axis) {
  const auto key = [axis](const Triangle& t) {
    return (t.corners[0] + t.corners[1] + t.corners[2])[axis];
  };
  std::stable_sort(triangles.begin(), triangles.end(),
                   [&](const Triangle& a, const Triangle& b) { return key(a) < key(b); });
}

/// The surface area heuristic: the cheapest place to split the list, as (cost, index).
std::pair<float, std::size_t> cheapestSplit(std::span<const Triangle> triangles) {
  const std::size_t count = triangles.size();
  std::vector<float> costs(count + 1);
  const auto area = [](const Vec3& size) { return size.x * size.y + size.z * (size.x + size.y); };
  Box front;
  Box back;
  for (std::size_t taken = 1; taken < count; ++taken) {
    include(front, triangles[taken - 1]);
    include(back, triangles[count - taken]);
    costs[taken] += area(front.size()) * static_cast<float>(taken);
    costs[count - taken] += area(back.size()) * static_cast<float>(taken);
  }
  const auto best = std::min_element(costs.begin() + 1, costs.end() - 1);
  return {*best, best - costs.begin()};
}

float distanceTo(const Box& box, const Vec3& from, const Vec3& inverseDirection) {
  const Vec3 a = (box.min - from) * inverseDirection;
  const Vec3 b = (box.max - from) * inverseDirection;
  const float entry =
      std::max(std::max(std::min(a.x, b.x), std::min(a.y, b.y)), std::min(a.z, b.z));
  const float exit = std::min(std::min(std::max(a.x, b.x), std::max(a.y, b.y)), std::max(a.z, b.z));
  return std::max(entry, 0.0F) <= exit ? entry : kMiss;
}

/// Möller and Trumbore's test. Returns the weights of corners 1 and 2, and the distance.
Vec3 intersect(const Triangle& triangle, const Vec3& from, const Vec3& direction) {
  const Vec3 first = triangle.corners[1] - triangle.corners[0];
  const Vec3 second = triangle.corners[2] - triangle.corners[0];
  const Vec3 offset = from - triangle.corners[0];
  const Vec3 p = glm::cross(direction, second);
  const Vec3 q = glm::cross(offset, first);
  const float determinant = glm::dot(first, p);
  if (determinant == 0) return Vec3(kMiss);
  const Vec3 hit =
      Vec3(glm::dot(offset, p), glm::dot(direction, q), glm::dot(second, q)) / determinant;
  return hit.x >= 0 && hit.y >= 0 && hit.x + hit.y <= 1 && hit.z > 0 ? hit : Vec3(kMiss);
}

}  // namespace

Tracer::Tracer(std::vector<Triangle> triangles) : triangles_(std::move(triangles)) {
  nodes_.push_back({{}, 0, triangles_.size()});
  for (std::size_t index = 0; index < nodes_.size(); ++index) split(index);
}

void Tracer::split(std::size_t index) {
  const std::size_t first = nodes_[index].first;
  const std::span own = std::span(triangles_).subspan(first, nodes_[index].count);
  Box bounds;
  for (const Triangle& triangle : own) include(bounds, triangle);
  nodes_[index].bounds = bounds.grown(0.01F);
  if (own.size() <= 2) return;

  std::array<std::pair<float, std::size_t>, 3> splits;
  for (int axis = 0; axis < 3; ++axis) {
    sortAlong(own, axis);
    splits[axis] = cheapestSplit(own);
  }
  const auto* best = std::min_element(splits.begin(), splits.end());
  sortAlong(own, static_cast<int>(best - splits.begin()));
  nodes_[index].first = nodes_.size();
  nodes_[index].count = 0;
  nodes_.push_back({{}, first, best->second});
  nodes_.push_back({{}, first + best->second, own.size() - best->second});
}

std::optional<Tracer::Hit> Tracer::firstHit(const Vec3& from, const Vec3& direction,
                                            float reach) const {
  const Vec3 inverse = 1.0F / (direction + 1e-20F);
  struct Visit {
    const Node* node;
    float distance;
  };
  std::array<Visit, 64> stack;
  stack[0] = {nodes_.data(), 0};
  std::optional<Hit> nearest;
  for (std::size_t depth = 1; depth > 0;) {
    const auto [node, distance] = stack[--depth];
    if (distance >= reach) continue;
    if (node->count == 0) {
      const Node* children = &nodes_[node->first];
      const Visit a{children, distanceTo(children[0].bounds, from, inverse)};
      const Visit b{children + 1, distanceTo(children[1].bounds, from, inverse)};
      stack.at(depth++) = a.distance < b.distance ? b : a;
      stack.at(depth++) = a.distance < b.distance ? a : b;
      continue;
    }
    for (const Triangle& triangle : std::span(triangles_).subspan(node->first, node->count)) {
      const Vec3 hit = intersect(triangle, from, direction);
      if (hit.z >= reach) continue;
      reach = hit.z;
      const auto& at = triangle.coordinates;
      nearest = Hit{triangle.owner, at[0] + (at[1] - at[0]) * hit.x + (at[2] - at[0]) * hit.y};
    }
  }
  return nearest;
}

}  // namespace bsp_to_glb::demo
