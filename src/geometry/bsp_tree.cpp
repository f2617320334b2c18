#include "bsp_to_glb/geometry/bsp_tree.hpp"

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/sorted.hpp"

namespace bsp_to_glb::geometry {

BspTree::BspTree(std::string_view name, std::vector<Node> nodes, std::size_t leafCount,
                 std::int32_t worldRoot)
    : nodes_(std::move(nodes)), leafCount_(leafCount), worldRoot_(worldRoot) {
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    within("node", i, [&] {
      const auto& [plane, children] = nodes_[i];
      if (!isFinite(Vec4(plane.normal, plane.distance))) fail("its plane is not a number");
      for (const std::int32_t child : children) requireReference(child);
    });
  }
  within("model 0", [&] { requireReference(worldRoot_); });
  requireTree(name);
}

void BspTree::requireReference(std::int32_t reference) const {
  const bool isLeaf = reference < 0;
  const std::size_t index = isLeaf ? -1 - reference : reference;
  const std::size_t count = isLeaf ? leafCount_ : nodes_.size();
  if (index >= count) fail("it refers to {} {} of {}", isLeaf ? "leaf" : "node", index, count);
}

/// With one parent at most for each node, a cycle is whatever the roots do not reach.
void BspTree::requireTree(std::string_view name) const {
  std::vector<bool> hasParent(nodes_.size());
  for (const Node& node : nodes_) {
    for (const std::int32_t child : node.children) {
      if (child < 0) continue;
      if (hasParent[child]) fail("node {} has two parents, or is in a cycle", child);
      hasParent[child] = true;
    }
  }
  std::vector<std::size_t> reached;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    if (!hasParent[i]) reached.push_back(i);
  }
  for (std::size_t next = 0, depth = 1; next < reached.size(); ++depth) {
    requireAtMost(depth, limits::kTreeDepth, "levels of nodes");
    for (const std::size_t levelEnd = reached.size(); next < levelEnd; ++next) {
      for (const std::int32_t child : nodes_[reached[next]].children) {
        if (child >= 0) reached.push_back(child);
      }
    }
  }
  if (reached.size() != nodes_.size()) fail("{}: they form a cycle", name);
}

std::size_t BspTree::leafAt(const Vec3& point) const {
  std::int32_t at = worldRoot_;
  while (at >= 0) at = nodes_[at].children[nodes_[at].plane.heightOf(point) < 0 ? 1 : 0];
  return -1 - at;
}

/// `sides` says whether to go on in front of a plane, and whether behind it.
template <class Sides>
std::vector<std::uint32_t> BspTree::collectLeaves(std::int32_t root, Sides&& sides) const {
  std::vector<std::uint32_t> found;
  std::vector<std::int32_t> pending{root};
  while (!pending.empty()) {
    const std::int32_t at = pending.back();
    pending.pop_back();
    if (at < 0) {
      found.push_back(-1 - at);
      continue;
    }
    const auto [front, back] = sides(nodes_[at].plane);
    if (back) pending.push_back(nodes_[at].children[1]);
    if (front) pending.push_back(nodes_[at].children[0]);
  }
  sortDistinct(found);
  return found;
}

std::vector<std::uint32_t> BspTree::leavesTouching(const Box& box) const {
  return collectLeaves(worldRoot_, [&](const Plane& plane) {
    const float height = plane.heightOf(box.centre());
    const float reach = glm::dot(glm::abs(plane.normal), box.size() * 0.5F);
    return std::pair(height + reach >= 0, height - reach <= 0);
  });
}

std::vector<std::uint32_t> BspTree::leavesUnder(std::int32_t root) const {
  requireReference(root);
  return collectLeaves(root, [](const Plane&) { return std::pair(true, true); });
}

std::vector<BspTree::Piece> BspTree::cutIntoLeaves(const Polygon& polygon,
                                                   const Transform& toWorld) const {
  std::vector<Piece> pieces;
  std::vector<std::pair<std::int32_t, Polygon>> pending{{worldRoot_, polygon}};
  while (!pending.empty()) {
    const std::int32_t at = pending.back().first;
    Polygon part = std::move(pending.back().second);
    pending.pop_back();
    if (part.empty()) continue;
    if (at < 0) {
      pieces.push_back({static_cast<std::size_t>(-1 - at), std::move(part)});
      continue;
    }
    const Node& node = nodes_[at];
    const auto height = [&](const Vertex& v) {
      return node.plane.heightOf(toWorld.point(v.position));
    };
    const auto behind = [&](const Vertex& v) { return height(v) < 0; };
    if (std::any_of(part.begin(), part.end(), behind)) {
      pending.emplace_back(node.children[1],
                           clip(part, [&](const Vertex& v) { return -height(v); }));
    }
    pending.emplace_back(node.children[0], clip(part, height));
  }
  return pieces;
}

}  // namespace bsp_to_glb::geometry
