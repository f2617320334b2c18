#include "bsp_to_glb/importers/editor/brush_meshes.hpp"

#include <algorithm>

#include "bsp_to_glb/geometry/displacement.hpp"

namespace bsp_to_glb::importers {
namespace {

using geometry::DisplacementGrid;
using geometry::isZeroArea;
using geometry::Mesh;
using geometry::Triangle;
using geometry::Vertex;
using geometry::Winding;

/// Keeps wild texture axes from overflowing a float.
Vec2 boundedUv(const DVec2& uv) {
  return isFinite(uv) ? Vec2(glm::clamp(uv, -1e9, 1e9)) : Vec2(0);
}

void addIfItHasArea(Mesh& mesh, const Triangle& triangle) {
  if (!isZeroArea(mesh.areaVector(triangle))) mesh.triangles.push_back(triangle);
}

/// Rounded planes can cut a speck off a corner, or put a kink into an edge.
Winding withoutSpecks(std::span<const DVec3> face) {
  constexpr double kSpeck = 0.25;
  Winding corners(face.begin(), face.end());
  for (std::size_t k = 0; k < corners.size() && corners.size() > 4;) {
    const DVec3& before = corners[(k + corners.size() - 1) % corners.size()];
    const DVec3 chord = corners[(k + 1) % corners.size()] - before;
    if (glm::length(glm::cross(chord, corners[k] - before)) <= kSpeck * glm::length(chord)) {
      corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(k));
    } else {
      ++k;
    }
  }
  return corners;
}

/// A place along the rows or the columns of a patch.
struct Station {
  std::size_t firstControl;
  double t;

  DVec3 weights() const { return {(1 - t) * (1 - t), 2 * t * (1 - t), t * t}; }
  /// A little way in from the ends, where a cone's tip has no tangent.
  Station inset() const { return {firstControl, std::clamp(t, 1e-4, 1 - 1e-4)}; }
  DVec3 slopes() const { return {2 * t - 2, 2 - 4 * t, 2 * t}; }
};

/// `controls` points lie `stride` apart, on each of `lines` lines that start `lineStride` apart.
std::vector<Station> chooseStations(const editor::Patch& patch, std::size_t controls,
                                    std::size_t stride, std::size_t lines, std::size_t lineStride) {
  constexpr double kTolerance = 0.5;  // units between the curve and its chords
  constexpr int kMaxSteps = 8;
  std::vector<Station> stations{{0, 0}};
  for (std::size_t first = 0; first + 2 < controls; first += 2) {
    double sag = 0;
    for (std::size_t line = 0; line < lines; ++line) {
      const auto at = [&](std::size_t k) {
        return patch.points[line * lineStride + (first + k) * stride].position;
      };
      sag = std::max(sag, glm::length(at(0) - 2.0 * at(1) + at(2)) / 4);
    }
    // Halving the step quarters the sag.
    int steps = 1;
    while (steps < kMaxSteps && sag > kTolerance * steps * steps) steps *= 2;
    for (int step = 1; step <= steps; ++step) {
      stations.push_back({first, static_cast<double>(step) / steps});
    }
  }
  return stations;
}

Vertex patchVertex(const editor::Patch& patch, const Station& row, const Station& column) {
  const auto blend = [&](const DVec3& byRow, const DVec3& byColumn) {
    editor::Patch::Point sum{DVec3(0), DVec2(0)};
    for (int i = 0; i < 9; ++i) {
      const editor::Patch::Point& control =
          patch.points[(row.firstControl + i / 3) * patch.columns + column.firstControl + i % 3];
      sum.position += control.position * (byRow[i / 3] * byColumn[i % 3]);
      sum.uv += control.uv * (byRow[i / 3] * byColumn[i % 3]);
    }
    return sum;
  };
  const editor::Patch::Point point = blend(row.weights(), column.weights());
  const DVec3 acrossRows = blend(row.inset().slopes(), column.inset().weights()).position;
  const DVec3 acrossColumns = blend(row.inset().weights(), column.inset().slopes()).position;
  return {point.position, unitOr(glm::cross(acrossRows, acrossColumns), {0, 0, 1}),
          boundedUv(point.uv)};
}

}  // namespace

TextureMapping::TextureMapping(const editor::Side& side, const DVec2& textureSize)
    : axes_(side.axes) {
  if (side.axesInRepeats) return;
  axes_[0] /= textureSize.x;
  axes_[1] /= textureSize.y;
}

Vec2 TextureMapping::at(const DVec3& point) const {
  const glm::dvec4 p(point, 1);
  return boundedUv({glm::dot(axes_[0], p), glm::dot(axes_[1], p)});
}

void appendWinding(Mesh& mesh, std::span<const DVec3> winding, const DVec3& normal,
                   const TextureMapping& mapping) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const DVec3& corner : winding) mesh.vertices.push_back({corner, normal, mapping.at(corner)});
  for (std::uint32_t k = 2; k < winding.size(); ++k) {
    addIfItHasArea(mesh, {first, first + k - 1, first + k});
  }
}

std::optional<Mesh> meshDisplacement(const editor::Displacement& displacement,
                                     std::span<const DVec3> face, const DVec3& normal,
                                     const TextureMapping& mapping) {
  const Winding corners = withoutSpecks(face);
  if (corners.size() != 4) return std::nullopt;
  const DisplacementGrid grid({corners[3], corners[2], corners[1], corners[0]}, displacement.start,
                              displacement.power);
  Mesh mesh;
  mesh.vertices.reserve(grid.vertexCount());
  mesh.triangles.reserve(grid.triangleCount());
  for (std::uint32_t index = 0; index < grid.vertexCount(); ++index) {
    const DVec3 flat = grid.flatPosition(index);
    mesh.vertices.push_back({.position = flat + DVec3(displacement.offsets[index]),
                             .uv = mapping.at(flat),
                             .alpha = displacement.alphas[index]});
  }
  for (std::uint32_t index = 0; index < grid.triangleCount(); ++index) {
    addIfItHasArea(mesh, grid.triangle(index));
  }
  grid.computeNormals(mesh, normal);
  return mesh;
}

Mesh meshPatch(const editor::Patch& patch) {
  const auto rows = chooseStations(patch, patch.rows, patch.columns, patch.columns, 1);
  const auto columns = chooseStations(patch, patch.columns, 1, patch.rows, patch.columns);
  Mesh mesh;
  mesh.vertices.reserve(rows.size() * columns.size());
  for (const Station& row : rows) {
    for (const Station& column : columns) mesh.vertices.push_back(patchVertex(patch, row, column));
  }
  const auto width = static_cast<std::uint32_t>(columns.size());
  for (std::uint32_t v = 0; v + width < mesh.vertices.size(); ++v) {
    if (v % width == width - 1) continue;
    addIfItHasArea(mesh, {v, v + width, v + width + 1});
    addIfItHasArea(mesh, {v, v + width + 1, v + 1});
  }
  return mesh;
}

}  // namespace bsp_to_glb::importers
