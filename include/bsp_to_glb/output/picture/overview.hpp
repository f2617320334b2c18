#pragma once

#include "bsp_to_glb/output/picture/floor_plan.hpp"
#include "bsp_to_glb/output/picture/surface_shader.hpp"

namespace bsp_to_glb::output {

/// A map from above, with north up.
struct Overview {
  Image image;
  /// Where its top left corner is in the map.
  Vec2 corner{0};
  float unitsPerPixel = 1;
};

/// Without an exposure, it is as bright as reads well.
Overview drawOverview(const SurfaceShader& shader, const FloorPlan& plan, const glm::uvec2& size,
                      std::optional<float> exposure, ThreadPool& pool);

}  // namespace bsp_to_glb::output
