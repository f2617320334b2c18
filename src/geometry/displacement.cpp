#include "bsp_to_glb/geometry/displacement.hpp"

#include <algorithm>

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb::geometry {

DisplacementGrid::DisplacementGrid(const std::array<Vec3, 4>& corners, const Vec3& start,
                                   int power) {
  if (power < 2 || power > 4) fail("its displacement has power {}, not 2 to 4", power);
  cells_ = 1U << power;
  const auto nearer = [&](const Vec3& a, const Vec3& b) {
    return glm::distance(DVec3(a), DVec3(start)) < glm::distance(DVec3(b), DVec3(start));
  };
  const std::size_t first =
      std::min_element(corners.begin(), corners.end(), nearer) - corners.begin();
  for (std::size_t k = 0; k < 4; ++k) corners_[k] = corners[(first + k) % 4];
}

DVec2 DisplacementGrid::fraction(std::uint32_t vertex) const {
  const std::uint32_t row = vertex / (cells_ + 1);
  return DVec2(vertex % (cells_ + 1), row) / static_cast<double>(cells_);
}

DVec3 DisplacementGrid::flatPosition(std::uint32_t vertex) const {
  const DVec2 along = fraction(vertex);
  return glm::mix(glm::mix(corners_[0], corners_[1], along.y),
                  glm::mix(corners_[3], corners_[2], along.y), along.x);
}

Triangle DisplacementGrid::triangle(std::uint32_t index) const {
  const std::uint32_t w = cells_ + 1;
  const std::uint32_t cell = index / 2;
  const std::uint32_t v = cell / cells_ * w + cell % cells_;
  const bool second = index % 2 != 0;
  // Diagonals alternate like a chequerboard.
  if (v % 2 == 0) return second ? Triangle{v, v + 1, v + w + 1} : Triangle{v, v + w + 1, v + w};
  return second ? Triangle{v + 1, v + w + 1, v + w} : Triangle{v, v + 1, v + w};
}

void DisplacementGrid::computeNormals(Mesh& mesh, const Vec3& fallback) const {
  for (Vertex& vertex : mesh.vertices) vertex.normal = Vec3(0);
  for (std::uint32_t index = 0; index < triangleCount(); ++index) {
    const Triangle corners = triangle(index);
    const DVec3 area = mesh.areaVector(corners);
    if (isZeroArea(area)) continue;
    const Vec3 normal = unitOr(area, Vec3(0));
    for (const std::uint32_t corner : corners) mesh.vertices[corner].normal += normal;
  }
  for (Vertex& vertex : mesh.vertices) vertex.normal = unitOr(vertex.normal, fallback);
}

}  // namespace bsp_to_glb::geometry
