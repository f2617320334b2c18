#pragma once

#include <functional>

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/output/picture/floor_plan.hpp"
#include "bsp_to_glb/output/picture/surface_shader.hpp"

namespace bsp_to_glb::output {

struct Camera {
  glm::uvec2 size{1};
  /// With a plan, it looks straight down from the picture's top left corner, and north is up.
  Vec3 eye{0};
  Vec3 angles{0};
  /// In pixels. With a plan, the pixels to a unit.
  float focalLength = 1;
  /// Nothing nearer is drawn.
  float near = 4;
  const FloorPlan* plan = nullptr;
};

/// A picture before its exposure, row after row.
struct Frame {
  glm::uvec2 size{0};
  /// Linear, and multiplied by their alpha.
  std::vector<Vec4> colours;
  /// Only with a plan: the height of the solid thing in each pixel, or minus infinity.
  std::vector<float> heights;

  /// Never a NaN, which could not be sorted. Huge light or fog in a map can make a colour one.
  float luminanceAt(std::size_t pixel) const {
    const float value = luminance(colours[pixel]);
    return std::isnan(value) ? 0 : value;
  }
};

/// The colour in which a point of a piece is seen. Any thread may call it.
using PixelColour = std::function<Vec3(const Piece& piece, const ShadedPoint& shaded)>;

/// Draws with four samples to a pixel.
Frame rasterise(const SurfaceShader& shader, const Camera& camera, const PixelColour& colourOf,
                ThreadPool& pool);

}  // namespace bsp_to_glb::output
