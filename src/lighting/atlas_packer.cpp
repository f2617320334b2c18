#include "bsp_to_glb/lighting/atlas_packer.hpp"

#include <algorithm>
#include <numeric>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"

namespace bsp_to_glb::lighting {
namespace {

void requireFewPixels(std::uint64_t pixels) {
  if (pixels > limits::kAtlasPixels)
    fail("the lightmap atlas would be over the limit of {} pixels", limits::kAtlasPixels);
}

std::uint32_t chooseWidth(std::span<const glm::uvec2> sizes, std::uint32_t maxWidth) {
  std::uint64_t area = 0;
  std::uint32_t widest = 1;
  for (const glm::uvec2& size : sizes) {
    area += std::uint64_t{size.x} * size.y;
    requireFewPixels(area);
    widest = std::max(widest, size.x);
  }
  if (widest > maxWidth) {
    fail("a lightmap is {} luxels wide, but the atlas may be only {} (--atlas-width)", widest,
         maxWidth);
  }
  const auto side = static_cast<std::uint32_t>(std::ceil(std::sqrt(static_cast<double>(area))));
  return std::clamp(side, widest, maxWidth);
}

/// A counting sort, which keeps rectangles of one height in their order.
std::vector<std::uint32_t> tallestFirst(std::span<const glm::uvec2> sizes) {
  std::uint32_t tallest = 0;
  for (const glm::uvec2& size : sizes) tallest = std::max(tallest, size.y);
  requireFewPixels(tallest);
  std::vector<std::uint32_t> places(tallest + 1);
  for (const glm::uvec2& size : sizes) ++places[tallest - size.y];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
  std::vector<std::uint32_t> order(sizes.size());
  for (std::uint32_t index = 0; index < sizes.size(); ++index)
    order[places[tallest - sizes[index].y]++] = index;
  return order;
}

}  // namespace

// Shelves, tallest first. A map has thousands of small rectangles in few heights, so they fill up.
AtlasLayout packAtlas(std::span<const glm::uvec2> sizes, std::uint32_t maxWidth) {
  AtlasLayout layout{{1, 1}, std::vector<glm::uvec2>(sizes.size())};
  if (sizes.empty()) return layout;
  const std::uint32_t width = chooseWidth(sizes, maxWidth);

  layout.order = tallestFirst(sizes);
  glm::uvec2 next(0);
  for (const std::uint32_t index : layout.order) {
    if (next.x + sizes[index].x > width) next = {0, layout.size.y};
    layout.corners[index] = next;
    layout.size = glm::max(layout.size, next + sizes[index]);
    next.x += sizes[index].x;
  }
  requireFewPixels(std::uint64_t{layout.size.x} * layout.size.y);
  return layout;
}

}  // namespace bsp_to_glb::lighting
