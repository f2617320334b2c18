#pragma once

#include "bsp_to_glb/image/image.hpp"
#include "bsp_to_glb/lighting/atlas_packer.hpp"
#include "bsp_to_glb/lighting/light_grid.hpp"

namespace bsp_to_glb::lighting {

/// Exposed light in one sRGB image. Each grid's edge is repeated around it, so that filtering
/// does not reach a neighbour.
class DisplayAtlas {
 public:
  /// `grids` must outlive it.
  DisplayAtlas(std::span<const LightGrid> grids, std::uint32_t maxWidth);

  glm::uvec2 size() const { return layout_.size; }
  /// The pixel of a grid's first luxel.
  glm::uvec2 cornerOf(std::size_t grid) const;
  Vec2 uv(std::size_t grid, const Vec2& luxel) const;
  Image paint() const;

 private:
  std::span<const LightGrid> grids_;
  AtlasLayout layout_;
};

}  // namespace bsp_to_glb::lighting
