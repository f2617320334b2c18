#pragma once

#include "bsp_to_glb/formats/bsp/bsp_file.hpp"

namespace bsp_to_glb::bsp {

/// The potentially visible set of each cluster, kept compressed.
class Visibility {
 public:
  /// A map that was not vised has no clusters.
  explicit Visibility(const BspFile& file);

  std::size_t clusterCount() const { return clusterCount_; }
  std::size_t wordCount() const { return (clusterCount_ + 31) / 32; }
  /// Cluster c is bit c % 32 of word c / 32; spare bits are zero.
  std::vector<std::uint32_t> visibleFrom(std::size_t cluster) const;

 private:
  ByteView lump_;
  std::size_t clusterCount_ = 0;
};

}  // namespace bsp_to_glb::bsp
