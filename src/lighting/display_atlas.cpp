#include "bsp_to_glb/lighting/display_atlas.hpp"

#include "bsp_to_glb/core/colour.hpp"

namespace bsp_to_glb::lighting {
namespace {

/// Enough for bilinear filtering and for one level of mipmaps that an engine may add.
constexpr std::uint32_t kPadding = 2;

}  // namespace

DisplayAtlas::DisplayAtlas(std::span<const LightGrid> grids, std::uint32_t maxWidth)
    : grids_(grids) {
  std::vector<glm::uvec2> sizes;
  for (const LightGrid& grid : grids) sizes.push_back(grid.size + 2 * kPadding);
  layout_ = packAtlas(sizes, maxWidth);
}

glm::uvec2 DisplayAtlas::cornerOf(std::size_t grid) const {
  return layout_.corners[grid] + kPadding;
}

Vec2 DisplayAtlas::uv(std::size_t grid, const Vec2& luxel) const {
  const Vec2 inside = glm::clamp(luxel, Vec2(-0.5F), Vec2(grids_[grid].size) - 0.5F);
  return (Vec2(cornerOf(grid)) + inside + 0.5F) / Vec2(layout_.size);
}

Image DisplayAtlas::paint() const {
  Image image(layout_.size.x, layout_.size.y);
  std::vector<Rgba8> pixels;
  for (std::size_t i = 0; i < grids_.size(); ++i) {
    const LightGrid& grid = grids_[i];
    pixels.resize(grid.luxels.size());
    std::transform(grid.luxels.begin(), grid.luxels.end(), pixels.begin(), toSrgbPixel);
    for (std::uint32_t y = 0; y < grid.size.y + 2 * kPadding; ++y) {
      for (std::uint32_t x = 0; x < grid.size.x + 2 * kPadding; ++x) {
        const glm::uvec2 luxel =
            glm::min(glm::max(glm::uvec2(x, y), kPadding) - kPadding, grid.size - 1U);
        image.at(layout_.corners[i].x + x, layout_.corners[i].y + y) =
            pixels[luxel.y * grid.size.x + luxel.x];
      }
    }
  }
  return image;
}

}  // namespace bsp_to_glb::lighting
