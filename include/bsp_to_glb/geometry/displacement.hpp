#pragma once

#include <span>

#include "bsp_to_glb/geometry/mesh.hpp"

namespace bsp_to_glb::geometry {

/// The grid that a displacement lays over a four-cornered face, compiled or in an editor.
class DisplacementGrid {
 public:
  /// `corners` run clockwise. The grid starts at the one nearest to `start`; its rows advance to
  /// the next corner and its columns to the previous one. Throws unless `power` is 2 to 4.
  DisplacementGrid(const std::array<Vec3, 4>& corners, const Vec3& start, int power);

  /// On each side.
  std::uint32_t cells() const { return cells_; }
  std::uint32_t vertexCount() const { return (cells_ + 1) * (cells_ + 1); }
  std::uint32_t triangleCount() const { return 2 * cells_ * cells_; }

  /// How far along the columns and the rows a vertex is, from 0 to 1.
  DVec2 fraction(std::uint32_t vertex) const;
  /// Where a vertex is before it is displaced.
  DVec3 flatPosition(std::uint32_t vertex) const;
  /// Two to a cell, cells row by row: the order of the triangle tags.
  Triangle triangle(std::uint32_t index) const;

  /// Gives each vertex the mean direction of its triangles, or `fallback` if they have none. The
  /// base face says nothing about facing: sculpting often turns a displacement inside out.
  void computeNormals(Mesh& mesh, const Vec3& fallback) const;

 private:
  std::array<DVec3, 4> corners_{};
  std::uint32_t cells_ = 0;
};

}  // namespace bsp_to_glb::geometry
