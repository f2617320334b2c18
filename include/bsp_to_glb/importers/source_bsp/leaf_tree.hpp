#pragma once

#include "bsp_to_glb/formats/bsp/records.hpp"
#include "bsp_to_glb/geometry/bsp_tree.hpp"

namespace bsp_to_glb::importers::source {

/// The tree of a compiled Source map, with what its leaves hold.
class LeafTree : public geometry::BspTree {
 public:
  explicit LeafTree(const bsp::BspFile& file);

  /// The lumps that it reads, to unpack beforehand.
  static std::vector<bsp::Lump> lumps();

  const std::vector<bsp::Leaf>& leaves() const { return leaves_; }

 private:
  std::vector<bsp::Leaf> leaves_;
};

}  // namespace bsp_to_glb::importers::source
