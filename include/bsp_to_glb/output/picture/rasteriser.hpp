#pragma once

#include <functional>

#include "bsp_to_glb/output/picture/floor_plan.hpp"
#include "bsp_to_glb/output/picture/painter.hpp"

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
};

/// The colour in which a point of a piece is seen. Any thread may call it.
using Shade = std::function<Vec3(const Piece& piece, const Paint& paint)>;

/// Draws with four samples to a pixel.
Frame rasterise(const Painter& painter, const Camera& camera, const Shade& shade, ThreadPool& pool);

}  // namespace bsp_to_glb::output
