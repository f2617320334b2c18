#pragma once

#include <span>

#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/geometry/mesh.hpp"
#include "bsp_to_glb/lighting/light_grid.hpp"

namespace bsp_to_glb::lighting {

struct LitMesh {
  const geometry::Mesh* mesh;
  const LightGrid* light;  // exposed; null for a mesh that only has to meet its neighbours
  bool planar;
  std::size_t space;   // meshes meet only if they share it
  std::size_t copies;  // how many times its triangles will be drawn
};

/// The meshes with vertices added where colours at the corners of triangles would not show the
/// light between them. Meshes that share an edge split it at the same points, so no cracks open.
/// The tolerance is the finest that stays within a budget of triangles.
std::vector<geometry::Mesh> subdivideForLight(std::span<const LitMesh> meshes, ThreadPool& pool);

}  // namespace bsp_to_glb::lighting
