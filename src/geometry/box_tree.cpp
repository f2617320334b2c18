#include "bsp_to_glb/geometry/box_tree.hpp"

#include <algorithm>
#include <span>

namespace bsp_to_glb::geometry {

BoxTree::BoxTree(std::vector<Item> items) : items_(std::move(items)) {
  if (!items_.empty()) build(0, items_.size());
}

void BoxTree::build(std::size_t first, std::size_t count) {
  constexpr std::size_t kLeafSize = 4;
  const std::span items = std::span(items_).subspan(first, count);
  Box bounds;
  Box centres;
  for (const Item& item : items) {
    bounds.add(item.box);
    centres.add(item.box.centre());
  }
  const std::size_t node = nodes_.size();
  nodes_.push_back({bounds, first, count <= kLeafSize ? count : 0});
  if (count > kLeafSize) {
    const int axis = largestAxis(centres.size());
    std::nth_element(items.begin(), items.begin() + std::ssize(items) / 2, items.end(),
                     [axis](const Item& a, const Item& b) {
                       return a.box.centre()[axis] < b.box.centre()[axis];
                     });
    build(first, count / 2);
    build(first + count / 2, count - count / 2);
  }
  nodes_[node].afterSubtree = nodes_.size();
}

void BoxTree::findTouching(const Box& box, std::vector<std::uint32_t>& ids) const {
  ids.clear();
  for (std::size_t index = 0; index < nodes_.size();) {
    const Node& node = nodes_[index];
    if (!node.box.touches(box)) {
      index = node.afterSubtree;
      continue;
    }
    for (const Item& item : std::span(items_).subspan(node.firstItem, node.itemCount)) {
      if (item.box.touches(box)) ids.push_back(item.id);
    }
    ++index;
  }
  std::sort(ids.begin(), ids.end());
}

}  // namespace bsp_to_glb::geometry
