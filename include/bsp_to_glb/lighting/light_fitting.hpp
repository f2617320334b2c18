#pragma once

#include "bsp_to_glb/geometry/editable_mesh.hpp"
#include "bsp_to_glb/lighting/light_grid.hpp"

// Greedy insertion (Garland and Heckbert, "Fast polygonal approximation of terrains and height
// fields", 1995): put a vertex at the worst luxel until no piece errs by more than the tolerance.
// That is a sum of squared errors over a piece's luxels, in 8-bit display values.
namespace bsp_to_glb::lighting {

/// Where to split the edge between two luxel positions, as fractions of it, in any order.
std::vector<float> fitEdge(const Vec2& from, const Vec2& to, const LightGrid& light,
                           float tolerance);

/// Adds vertices inside the mesh. It leaves the borders alone.
void fitInterior(geometry::EditableMesh& mesh, const LightGrid& light, float tolerance);

}  // namespace bsp_to_glb::lighting
