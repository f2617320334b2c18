#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb::lighting {

struct AtlasLayout {
  glm::uvec2 size{1};
  /// The top left corner of each rectangle, in the order given.
  std::vector<glm::uvec2> corners;
  /// The rectangles from the top down.
  std::vector<std::uint32_t> order;
};

/// Packs rectangles without gaps between them into one page that is as near to a square as
/// `maxWidth` allows. Throws if one is wider than that, or the page would be too large.
AtlasLayout packAtlas(std::span<const glm::uvec2> sizes, std::uint32_t maxWidth);

}  // namespace bsp_to_glb::lighting
