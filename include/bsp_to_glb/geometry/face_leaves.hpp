#pragma once

#include "bsp_to_glb/geometry/bsp_faces.hpp"
#include "bsp_to_glb/geometry/bsp_tree.hpp"

namespace bsp_to_glb::geometry {

/// For each face, the leaves that it is drawn from, ascending; none unless it is the world's.
std::vector<std::vector<std::uint32_t>> findFaceLeaves(const BspFaces& faces, const BspTree& tree);

}  // namespace bsp_to_glb::geometry
