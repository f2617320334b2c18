#pragma once

#include <vector>

#include "bsp_to_glb/core/transform.hpp"
#include "bsp_to_glb/geometry/ray_caster.hpp"

namespace bsp_to_glb::lighting {

/// A connected part of a surface, with a lightmap of its own.
struct Chart {
  /// In the world.
  geometry::Mesh mesh;
  bool isFlat = true;
  glm::ivec2 size{1};
  /// Where its first luxel is on a grid that all charts of one plane share.
  glm::ivec2 offset{0};
  Vec3 albedo{0};
  bool castsShadows = false;
  /// It is no darker than this, besides the rig's minimum.
  float minimum = 0;
};

/// For each part of a mesh that shares no vertex with the rest, the triangles.
std::vector<std::vector<geometry::Triangle>> connectedParts(const geometry::Mesh& mesh);

/// Sets the chart's size and offset, and the luxels of its vertices.
void layOutLuxels(Chart& chart, float luxelSize);

/// The luxels of a chart, or a coarser grid over them.
struct SampleGrid {
  SampleGrid(const Chart& chart, int stride);

  Vec2 fromLuxel(const Vec2& luxel) const { return luxel * scale + shift; }
  std::size_t count() const { return static_cast<std::size_t>(size.x) * size.y; }

  float scale;
  Vec2 shift;
  glm::ivec2 size;
};

/// Where the light of one luxel is measured.
struct SamplePoint {
  /// A little above the surface.
  Vec3 position{0};
  Vec3 normal{0};
  /// That of the triangle itself.
  Vec3 flatNormal{0};
  /// Not if it is far from the chart, or within a solid.
  bool isValid = false;
};

/// One that lies past the chart's edge stays there if no wall is between, so that neighbours in one
/// plane measure at the same points. Otherwise it moves onto the chart.
std::vector<SamplePoint> placeSamples(const Chart& chart, const SampleGrid& grid,
                                      const geometry::RayCaster& walls);

/// Gives the samples that are not valid the light of the nearest that are.
void fillGaps(std::span<Vec3> light, std::span<const SamplePoint> samples, const glm::ivec2& size);

}  // namespace bsp_to_glb::lighting
