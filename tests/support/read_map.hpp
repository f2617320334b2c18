#pragma once

#include "bsp_to_glb/geometry/polygon.hpp"
#include "bsp_to_glb/importers/source_bsp/faces.hpp"
#include "builders/map_builder.hpp"
#include "support/catch.hpp"

namespace bsp_to_glb::test {

/// A built map, read back with its LDR faces.
struct ReadMap {
  explicit ReadMap(const MapBuilder& builder) : ReadMap(builder.file()) {}
  explicit ReadMap(const MapFile& file)
      : map(Blob(file.bytes()), warnings), faces(map, bsp::Lump::Faces) {}

  Warnings warnings;
  bsp::Map map;
  importers::source::BspFaces faces;
};

/// Along the front normal, twice as long as the polygon's area.
inline DVec3 areaVector(const geometry::Polygon& polygon) {
  geometry::Mesh mesh;
  append(mesh, polygon);
  DVec3 sum(0);
  for (const geometry::Triangle& triangle : mesh.triangles) sum += mesh.areaVector(triangle);
  return sum;
}

template <class Vector>
bool isNear(const Vector& a, const Vector& b) {
  return glm::distance(a, b) < 1e-4F;
}

}  // namespace bsp_to_glb::test
