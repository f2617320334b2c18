#include "bsp_to_glb/geometry/ray_caster.hpp"

#include <algorithm>
#include <bit>

namespace bsp_to_glb::geometry {
namespace {

/// Deeper than this, items are split at their median, which bounds the depth of any tree.
constexpr int kDeepestByArea = 24;
constexpr std::size_t kMostPendingNodes = 3 * (kDeepestByArea + 32) + 4;

float halfAreaOf(const Box& box) {
  const Vec3 size = glm::max(box.size(), Vec3(0));
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// Reorders the items into two parts, and gives the size of the first. It follows Wald, "On fast
/// construction of SAH-based bounding volume hierarchies", 2007.
template <class Item>
std::size_t splitByArea(std::span<Item> items, int depth) {
  constexpr std::size_t kBins = 12;
  Box centres;
  for (const Item& item : items) centres.add(item.box.centre());
  const int axis = largestAxis(centres.size());
  const float width = centres.size()[axis];
  if (depth > kDeepestByArea || items.size() <= 8 || !(width > 1e-3F)) {
    const std::size_t half = (items.size() + 4) / 8 * 4;
    std::sort(items.begin(), items.end(), [&](const Item& a, const Item& b) {
      return std::pair(a.box.centre()[axis], a.target) < std::pair(b.box.centre()[axis], b.target);
    });
    return half;
  }
  const float binsPerUnit = (kBins - 0.01F) / width;
  const auto binOf = [&](const Item& item) {
    return static_cast<std::size_t>((item.box.centre()[axis] - centres.min[axis]) * binsPerUnit);
  };
  std::array<Box, kBins> boxes;
  std::array<float, kBins> counts{};
  for (const Item& item : items) {
    const std::size_t bin = binOf(item);
    boxes[bin].add(item.box);
    ++counts[bin];
  }
  // The cost of a cut before each bin.
  std::array<float, kBins> costs{};
  std::array<Box, 2> sides;
  Vec2 sums(0);
  for (std::size_t i = 1; i < kBins; ++i) {
    sides[0].add(boxes[i - 1]);
    sides[1].add(boxes[kBins - i]);
    sums += Vec2(counts[i - 1], counts[kBins - i]);
    costs[i] += halfAreaOf(sides[0]) * sums[0];
    costs[kBins - i] += halfAreaOf(sides[1]) * sums[1];
  }
  const std::size_t cut = std::min_element(costs.begin() + 1, costs.end()) - costs.begin();
  return std::partition(items.begin(), items.end(),
                        [&](const Item& item) { return binOf(item) < cut; }) -
         items.begin();
}

using Vectors4 = std::array<Float4, 3>;

Vectors4 inAllLanes(const Vec3& v) {
  return {Float4::all(v.x), Float4::all(v.y), Float4::all(v.z)};
}

Vectors4 crossProducts(const Vectors4& a, const Vectors4& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Float4 dotProducts(const Vectors4& a, const Vectors4& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

void setLane(Vectors4& vectors, std::size_t lane, const Vec3& value) {
  for (int axis = 0; axis < 3; ++axis) vectors[axis].lanes[lane] = value[axis];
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

struct RayCaster::Item {
  Box box;
  std::uint32_t target = 0;
};

struct RayCaster::Ray {
  Vectors from;
  Vectors along;
};

RayCaster::RayCaster(std::vector<Target> targets) : targets_(std::move(targets)) {
  constexpr float kFarthest = 1e12F;
  std::vector<Item> items;
  items.reserve(targets_.size());
  for (std::uint32_t i = 0; i < targets_.size(); ++i) {
    const auto& [a, b, c] = targets_[i].corners;
    if (!(glm::length(glm::abs(a) + glm::abs(b) + glm::abs(c)) < kFarthest)) continue;
    // A wall's box is flat, and rounding would miss it.
    const Box box{glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c)};
    items.push_back({box.grown(0.03F), i});
  }
  addNode(items, 0);
}

std::int32_t RayCaster::addNode(std::span<Item> items, int depth) {
  std::array<std::span<Item>, 4> parts{items};
  for (std::size_t count = 1; count < parts.size(); ++count) {
    std::span<Item>& largest = *std::max_element(
        parts.begin(), parts.end(), [](auto a, auto b) { return a.size() < b.size(); });
    if (largest.size() <= 4) break;
    const std::size_t first = splitByArea(largest, depth);
    parts[count] = largest.subspan(first);
    largest = largest.first(first);
  }
  const std::size_t index = nodes_.size();
  nodes_.emplace_back();
  Node node{};
  for (std::size_t lane = 0; lane < parts.size(); ++lane) {
    // No ray reaches the box of an empty part, as it is inside out.
    Box box{Vec3(1e15F), Vec3(-1e15F)};
    for (const Item& item : parts[lane]) box.add(item.box);
    setLane(node.bounds[0], lane, box.min);
    setLane(node.bounds[1], lane, box.max);
    node.children[lane] =
        parts[lane].size() <= 4 ? addLeaf(parts[lane]) : addNode(parts[lane], depth + 1);
  }
  nodes_[index] = node;
  return static_cast<std::int32_t>(index);
}

std::int32_t RayCaster::addLeaf(std::span<const Item> items) {
  if (items.empty() && !leaves_.empty()) return ~0;
  // A lane that stays empty has no area, so nothing crosses it.
  Leaf& leaf = leaves_.emplace_back();
  for (std::size_t lane = 0; lane < items.size(); ++lane) {
    const auto& [a, b, c] = targets_[items[lane].target].corners;
    setLane(leaf.corners, lane, a);
    setLane(leaf.firstEdges, lane, b - a);
    setLane(leaf.secondEdges, lane, c - a);
    leaf.targets[lane] = items[lane].target;
  }
  return ~static_cast<std::int32_t>(leaves_.size() - 1);
}

inline bool RayCaster::crossLeaf(const Leaf& leaf, const Ray& ray, Hit& nearest) {
  // Triangles reach a little past their edges, so that no ray slips between two.
  constexpr float kEdgeSlack = 3e-5F;
  const Vectors offset{ray.from[0] - leaf.corners[0], ray.from[1] - leaf.corners[1],
                       ray.from[2] - leaf.corners[2]};
  const Vectors p = crossProducts(ray.along, leaf.secondEdges);
  const Vectors q = crossProducts(offset, leaf.firstEdges);
  const Float4 inverse = Float4::all(1) / dotProducts(leaf.firstEdges, p);
  const Float4 u = dotProducts(offset, p) * inverse;
  const Float4 v = dotProducts(ray.along, q) * inverse;
  const Float4 t = dotProducts(leaf.secondEdges, q) * inverse;
  std::uint32_t crossed =
      lanesAtMost(Float4::all(-kEdgeSlack), u) & lanesAtMost(Float4::all(-kEdgeSlack), v) &
      lanesAtMost(u + v, Float4::all(1 + kEdgeSlack)) & lanesAtMost(Float4::all(0), t) &
      lanesAtMost(t, Float4::all(nearest.fraction));
  const bool isCrossed = crossed != 0;
  for (; crossed != 0; crossed &= crossed - 1) {
    const int lane = std::countr_zero(crossed);
    if (t.lanes[lane] > nearest.fraction) continue;
    nearest = {.target = leaf.targets[lane],
               .fraction = t.lanes[lane],
               .weights = {u.lanes[lane], v.lanes[lane]},
               .isFromBehind = inverse.lanes[lane] < 0};
  }
  return isCrossed;
}

template <bool StopsAtAny>
bool RayCaster::search(const Vec3& from, const Vec3& along, Hit& nearest) const {
  if (!isFinite(from) || !isFinite(along)) return false;
  const Ray ray{inAllLanes(from), inAllLanes(along)};
  Vectors inverse;
  std::array<std::size_t, 3> entry{};
  for (int axis = 0; axis < 3; ++axis) {
    const float step = std::abs(along[axis]) < 1e-18F ? 1e-18F : along[axis];
    inverse[axis] = Float4::all(1 / step);
    entry[axis] = step < 0 ? 1 : 0;
  }
  struct Pending {
    std::int32_t child;
    float entersAt;
  };
  std::array<Pending, kMostPendingNodes> pending;
  pending[0] = {0, 0};
  bool isHit = false;
  for (std::size_t count = 1; count > 0;) {
    const Pending next = pending[--count];
    if (next.entersAt > nearest.fraction) continue;
    if (next.child < 0) {
      isHit |= crossLeaf(leaves_[~next.child], ray, nearest);
      if (StopsAtAny && isHit) break;
      continue;
    }
    const Node& node = nodes_[next.child];
    const auto reach = [&](int axis, std::size_t side) {
      return (node.bounds[entry[axis] ^ side][axis] - ray.from[axis]) * inverse[axis];
    };
    const Float4 enters = most(most(reach(0, 0), reach(1, 0)), most(reach(2, 0), Float4::all(0)));
    const Float4 leaves =
        least(least(reach(0, 1), reach(1, 1)), least(reach(2, 1), Float4::all(nearest.fraction)));
    const std::size_t first = count;
    for (std::uint32_t lanes = lanesAtMost(enters, leaves); lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      // The nearest child goes on top.
      std::size_t at = count++;
      for (; !StopsAtAny && at > first && pending[at - 1].entersAt < enters.lanes[lane]; --at)
        pending[at] = pending[at - 1];
      pending[at] = {node.children[lane], enters.lanes[lane]};
    }
  }
  return isHit;
}

std::optional<RayCaster::Hit> RayCaster::cast(const Vec3& from, const Vec3& along) const {
  Hit nearest;
  return search<false>(from, along, nearest) ? std::optional(nearest) : std::nullopt;
}

bool RayCaster::isBlocked(const Vec3& from, const Vec3& along) const {
  Hit any;
  return search<true>(from, along, any);
}

const RayCaster::Target* RayCaster::firstHit(const Vec3& from, const Vec3& to) const {
  const std::optional<Hit> hit = cast(from, to - from);
  return hit && hit->fraction < 1 ? &targets_[hit->target] : nullptr;
}

}  // namespace bsp_to_glb::geometry
