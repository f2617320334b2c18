#pragma once

#include "builders/map_builder.hpp"

namespace bsp_to_glb::demo {

/// A convex brush. Solids may overlap, as long as no two visible sides share a plane there.
struct Solid {
  std::vector<std::vector<Vec3>> sides;  // clockwise from outside
  std::vector<Plane> planes;
  Box bounds;
  test::MapSurface surface;

  /// Joins two convex polygons corner by corner. They may run either way round.
  static Solid between(const std::vector<Vec3>& from, const std::vector<Vec3>& to,
                       test::MapSurface surface);
  /// From two opposite corners.
  static Solid box(const Vec3& a, const Vec3& b, test::MapSurface surface);

  bool contains(const Vec3& point) const;
};

/// Whether a point is in one of the map's cells and in none of `solids`.
bool isOpen(const test::MapBuilder& map, const std::vector<Solid>& solids, const Vec3& point);

/// Adds a brush for each solid, and a face for each side that can be seen from a cell.
void addSolids(test::MapBuilder& map, const std::vector<Solid>& solids);

}  // namespace bsp_to_glb::demo
