#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb {

/// The input of --lightmaps: where another tool put each face in an atlas of its own.
struct AtlasDescription {
  struct Entry {
    std::size_t face;
    Vec2 corner;
    std::array<Vec4, 2> axes;
    Vec2 mins;
    std::vector<Vec3> corners;
  };
  Vec2 size;
  std::vector<Entry> entries;
};

AtlasDescription parseAtlasDescription(std::string_view text);

}  // namespace bsp_to_glb
