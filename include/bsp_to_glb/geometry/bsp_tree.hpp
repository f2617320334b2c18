#pragma once

#include "bsp_to_glb/core/transform.hpp"
#include "bsp_to_glb/formats/bsp/records.hpp"
#include "bsp_to_glb/geometry/polygon.hpp"

namespace bsp_to_glb::geometry {

/// The planes that split a map into convex leaves. Every reference in it is checked, and it has
/// no cycle. A reference is a node's index, or -1 minus a leaf's.
class BspTree {
 public:
  explicit BspTree(const bsp::BspFile& file);

  static std::vector<bsp::Lump> lumps();

  const std::vector<bsp::Leaf>& leaves() const { return leaves_; }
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
  struct Node {
    Plane plane;
    std::array<std::int32_t, 2> children;
  };
  void requireReference(std::int32_t reference) const;
  void requireTree() const;
  template <class Sides>
  std::vector<std::uint32_t> collectLeaves(std::int32_t root, Sides&& sides) const;

  std::vector<Node> nodes_;
  std::vector<bsp::Leaf> leaves_;
  std::int32_t worldRoot_ = 0;
};

}  // namespace bsp_to_glb::geometry
