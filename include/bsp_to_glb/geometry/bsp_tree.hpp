#pragma once

#include <span>

#include "bsp_to_glb/core/transform.hpp"
#include "bsp_to_glb/geometry/polygon.hpp"

namespace bsp_to_glb::geometry {

/// A binary space partition: the planes that split a map into convex leaves. A reference is a
/// node's index, or -1 minus a leaf's. What a leaf holds is the business of whoever built the tree.
class BspTree {
 public:
  struct Node {
    Plane plane;
    std::array<std::int32_t, 2> children;  // in front of the plane, and behind it
  };

  /// Throws unless every reference is sound and there is no cycle. Messages call the nodes `name`.
  BspTree(std::string_view name, std::vector<Node> nodes, std::size_t leafCount,
          std::int32_t worldRoot);

  const std::vector<Node>& nodes() const { return nodes_; }
  std::int32_t worldRoot() const { return worldRoot_; }

  /// The world's leaf that holds `point`.
  std::size_t leafAt(const Vec3& point) const;
  /// The world's leaves that `box` reaches into, ascending.
  std::vector<std::uint32_t> leavesTouching(const Box& box) const;
  /// Ascending.
  std::vector<std::uint32_t> leavesUnder(std::int32_t root) const;

  struct Piece {
    std::size_t leaf;
    Polygon polygon;
  };
  /// The parts of `polygon` that `toWorld` puts into each of the world's leaves.
  std::vector<Piece> cutIntoLeaves(const Polygon& polygon, const Transform& toWorld) const;

 private:
  void requireReference(std::int32_t reference) const;
  void requireTree(std::string_view name) const;
  template <class Sides>
  std::vector<std::uint32_t> collectLeaves(std::int32_t root, Sides&& sides) const;

  std::vector<Node> nodes_;
  std::size_t leafCount_;
  std::int32_t worldRoot_ = 0;
};

}  // namespace bsp_to_glb::geometry
