#pragma once

#include "bsp_to_glb/output/picture/rasteriser.hpp"

namespace bsp_to_glb::output {

/// A pixel has this many samples on a side. They lie at whole coordinates.
constexpr int kSamplesOnSide = 2;

/// A triangle that may cover a sample.
struct ProjectedTriangle {
  /// X and Y times W; W, which is the depth; and a number that is the nearness when divided by W.
  std::array<Vec4, 3> corners;
  std::uint32_t piece = 0;
  std::uint32_t triangle = 0;
  /// The first and the last row of samples.
  glm::u16vec2 rows{0};
};

/// The triangles that face the camera and lie in its view, in runs, in the order of the pieces.
std::vector<std::vector<ProjectedTriangle>> project(const Stage& stage, const Camera& camera,
                                                    ThreadPool& pool);

}  // namespace bsp_to_glb::output
