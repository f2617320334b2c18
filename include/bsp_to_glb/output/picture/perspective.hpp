#pragma once

#include "bsp_to_glb/output/picture/surface_shader.hpp"

namespace bsp_to_glb::output {

/// The tangent of half the angle from the top of a map's picture to its bottom. It is the game's,
/// which sees 90 degrees across a screen of 4 to 3.
constexpr float kMapHalfHeight = 0.75F;

struct Exposure {
  /// Without one, it is that which the game would settle on.
  std::optional<float> fixed;
  /// Whether a view that the game shows nearly black is brightened.
  bool liftsGloom = false;
};

/// A map as a player sees it.
Image drawView(const SurfaceShader& shader, const level::Viewpoint& viewpoint,
               const glm::uvec2& size, const Exposure& exposure, ThreadPool& pool);

/// A model from the front and a little above, filling a picture with a clear background.
Image drawPortrait(const SurfaceShader& shader, const glm::uvec2& size, float exposure,
                   ThreadPool& pool);

}  // namespace bsp_to_glb::output
