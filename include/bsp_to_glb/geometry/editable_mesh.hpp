#pragma once

#include "bsp_to_glb/geometry/mesh.hpp"

namespace bsp_to_glb::geometry {

/// A mesh that takes new vertices and keeps its shape, and its triangles as round as they can be
/// in luxel space (a Delaunay triangulation, by Lawson's flips).
class EditableMesh {
 public:
  /// An edge of the original mesh that only one triangle has.
  struct Border {
    std::uint32_t from;
    std::uint32_t to;
  };

  /// Edges flip only between triangles in one plane: all if `planar`, else those cut from one.
  EditableMesh(Mesh mesh, bool planar);

  const Mesh& mesh() const { return mesh_; }
  Mesh take() { return std::move(mesh_); }
  const std::vector<Border>& borders() const { return borders_; }
  /// Edge k of a triangle runs from its corner k to the next.
  bool isBorder(std::uint32_t triangle, int edge) const {
    return links_[triangle].across[edge] < 0;
  }

  /// Call it for one border's vertices in order from its `from` end.
  void splitBorder(std::size_t border, const Vertex& vertex);
  void splitEdge(std::uint32_t triangle, int edge, const Vertex& vertex);
  void splitTriangle(std::uint32_t triangle, const Vertex& vertex);

  /// The triangles that are new or have changed since the last call; at first, all of them.
  std::vector<std::uint32_t> takeChanged();

 private:
  /// A triangle's index, or -1 minus that of a border.
  using Across = std::int32_t;
  struct Links {
    std::array<Across, 3> across{};
    std::uint32_t plane = 0;
    bool changed = false;
  };
  /// A triangle turned so that a chosen edge runs from `a` to `b`.
  struct View {
    std::uint32_t a, b, c;
    Across ab, bc, ca;
  };

  void link();
  View view(std::uint32_t triangle, int edge) const;
  int findEdge(std::uint32_t triangle, std::uint32_t from, std::uint32_t to) const;
  std::uint32_t addVertex(const Vertex& vertex);
  Across addTriangle(std::uint32_t like);
  void set(Across triangle, const Triangle& corners, const std::array<Across, 3>& across);
  bool shouldFlip(const View& near, std::uint32_t far) const;
  void flipUntilRound();

  Mesh mesh_;
  std::vector<Links> links_;
  std::vector<Border> borders_;
  std::vector<std::uint32_t> borderOwners_;  // of the part of each border that is not split yet
  std::vector<std::uint32_t> changed_;
  std::vector<std::uint32_t> unchecked_;
};

}  // namespace bsp_to_glb::geometry
