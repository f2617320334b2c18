#pragma once

#include "bsp_to_glb/formats/bsp/records.hpp"

namespace bsp_to_glb::bsp {

/// The weights of the four textures of a blended displacement, as in Alien Swarm's bspfile.h.
class BlendWeights {
 public:
  explicit BlendWeights(const BspFile& file);

  /// For each vertex, from 0 to 1. Empty if the displacement has none, or they are cut short.
  std::vector<Vec4> of(std::size_t displacement) const;

 private:
  ByteView lump_;
  /// For each displacement, its first record and how many it has.
  std::vector<std::pair<std::size_t, std::size_t>> ranges_;
};

}  // namespace bsp_to_glb::bsp
