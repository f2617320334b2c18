#pragma once

#include "bsp_to_glb/formats/quake/point_hull.hpp"

namespace bsp_to_glb::quake {

/// The tree of a Quake, GoldSrc or Quake II map, and what can be seen from its clusters. In the
/// first two, each open leaf of the world is a cluster.
class VisibleSets {
 public:
  explicit VisibleSets(const Bsp& bsp);

  const Table<Plane>& planes() const { return planes_; }
  const Table<PointHull::Node>& nodes() const { return nodes_; }
  std::int32_t root() const { return root_; }
  /// Negative for a leaf that is in none.
  const std::vector<std::int32_t>& clusterOfLeaf() const { return clusterOfLeaf_; }
  /// 0 for a map that was not vised.
  std::size_t clusterCount() const { return rowOffsets_.size(); }
  /// Cluster c is bit c % 32 of word c / 32.
  std::vector<std::uint32_t> visibleFrom(std::size_t cluster) const;

 private:
  void readQuake(const Bsp& bsp);
  void readQuake2(const Bsp& bsp);

  Table<Plane> planes_;
  Table<PointHull::Node> nodes_;
  std::int32_t root_ = 0;
  std::vector<std::int32_t> clusterOfLeaf_;
  ByteView rows_;
  /// Negative for a cluster that sees all.
  std::vector<std::int32_t> rowOffsets_;
};

}  // namespace bsp_to_glb::quake
