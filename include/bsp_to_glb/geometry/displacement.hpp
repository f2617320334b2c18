#pragma once

#include <span>

#include "bsp_to_glb/geometry/mesh.hpp"

namespace bsp_to_glb::geometry {

/// The grid that a displacement lays over a four-cornered face, compiled or in an editor.
class DisplacementGrid {
 public:
  using TriangleSet = std::array<bool, 512>;

  /// `corners` run clockwise. The grid starts at the one nearest to `start`; its rows advance to
  /// the next corner and its columns to the previous one. Throws unless `power` is 2 to 4.
  DisplacementGrid(const std::array<Vec3, 4>& corners, const Vec3& start, int power);

  /// On each side.
  std::uint32_t cells() const { return cells_; }
  std::uint32_t vertexCount() const { return (cells_ + 1) * (cells_ + 1); }
  std::uint32_t triangleCount() const { return 2 * cells_ * cells_; }

  /// How far along the columns and the rows a vertex is, from 0 to 1.
  DVec2 fraction(std::uint32_t vertex) const { return layout_->fractions[vertex]; }
  /// Where a vertex is before it is displaced.
  DVec3 flatPosition(std::uint32_t vertex) const {
    const DVec2 along = fraction(vertex);
    return glm::mix(glm::mix(corners_[0], corners_[1], along.y),
                    glm::mix(corners_[3], corners_[2], along.y), along.x);
  }
  /// Two to a cell, cells row by row: the order of the triangle tags.
  Triangle triangle(std::uint32_t index) const { return layout_->triangles[index]; }

  /// Gives each vertex the mean direction of its triangles, or `fallback` if they have none. The
  /// base face says nothing about facing: sculpting often turns a displacement inside out.
  /// Returns which of the triangles have no area.
  TriangleSet computeNormals(Mesh& mesh, const Vec3& fallback) const;

 private:
  /// What all grids of one power share.
  struct Layout {
    explicit Layout(std::uint32_t cells);
    std::vector<DVec2> fractions;
    std::vector<Triangle> triangles;
  };

  const Layout* layout_ = nullptr;
  std::array<DVec3, 4> corners_{};
  std::uint32_t cells_ = 0;
};

}  // namespace bsp_to_glb::geometry
