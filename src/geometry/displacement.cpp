#include "bsp_to_glb/geometry/displacement.hpp"

#include <algorithm>

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb::geometry {

DisplacementGrid::DisplacementGrid(const std::array<Vec3, 4>& corners, const Vec3& start,
                                   int power) {
  if (power < 2 || power > 4) fail("its displacement has power {}, not 2 to 4", power);
  static const std::array kLayouts{Layout(4), Layout(8), Layout(16)};
  layout_ = &kLayouts[power - 2];
  cells_ = 1U << power;
  const auto nearer = [&](const Vec3& a, const Vec3& b) {
    return glm::distance(DVec3(a), DVec3(start)) < glm::distance(DVec3(b), DVec3(start));
  };
  const std::size_t first =
      std::min_element(corners.begin(), corners.end(), nearer) - corners.begin();
  for (std::size_t k = 0; k < 4; ++k) corners_[k] = corners[(first + k) % 4];
}

DisplacementGrid::Layout::Layout(std::uint32_t cells) {
  const std::uint32_t w = cells + 1;
  for (std::uint32_t row = 0; row < w; ++row) {
    for (std::uint32_t column = 0; column < w; ++column) {
      fractions.push_back(DVec2(column, row) / static_cast<double>(cells));
      if (row == cells || column == cells) continue;
      const std::uint32_t v = row * w + column;
      // Diagonals alternate like a chequerboard.
      const bool isEven = v % 2 == 0;
      triangles.push_back(isEven ? Triangle{v, v + w + 1, v + w} : Triangle{v, v + 1, v + w});
      triangles.push_back(isEven ? Triangle{v, v + 1, v + w + 1}
                                 : Triangle{v + 1, v + w + 1, v + w});
    }
  }
}

DisplacementGrid::TriangleSet DisplacementGrid::computeNormals(Mesh& mesh,
                                                               const Vec3& fallback) const {
  // Finding the normals apart from summing them lets the slow divisions overlap.
  TriangleSet lacksArea{};
  std::array<Vec3, std::tuple_size_v<TriangleSet>> normals;
  for (std::uint32_t index = 0; index < triangleCount(); ++index) {
    const DVec3 area = mesh.areaVector(triangle(index));
    lacksArea[index] = isZeroArea(area);
    normals[index] = lacksArea[index] ? Vec3(0) : unitOr(area, Vec3(0));
  }
  for (Vertex& vertex : mesh.vertices) vertex.normal = Vec3(0);
  for (std::uint32_t index = 0; index < triangleCount(); ++index) {
    for (const std::uint32_t corner : triangle(index))
      mesh.vertices[corner].normal += normals[index];
  }
  for (Vertex& vertex : mesh.vertices) vertex.normal = unitOr(vertex.normal, fallback);
  return lacksArea;
}

}  // namespace bsp_to_glb::geometry
