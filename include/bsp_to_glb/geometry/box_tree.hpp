#pragma once

#include <cstdint>
#include <vector>

#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb::geometry {

/// Finds the boxes that touch a given one. Any thread may ask.
class BoxTree {
 public:
  struct Item {
    Box box;
    std::uint32_t id = 0;
  };

  explicit BoxTree(std::vector<Item> items);

  /// Replaces the content of `ids`; ascending.
  void findTouching(const Box& box, std::vector<std::uint32_t>& ids) const;

 private:
  /// In depth-first order. A leaf has items; the children of any other node follow it.
  struct Node {
    Box box;
    std::size_t firstItem = 0;
    std::size_t itemCount = 0;
    std::size_t afterSubtree = 0;
  };
  void build(std::size_t first, std::size_t count);

  std::vector<Item> items_;
  std::vector<Node> nodes_;
};

}  // namespace bsp_to_glb::geometry
