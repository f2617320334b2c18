#pragma once

#include "bsp_to_glb/importers/source_bsp/faces.hpp"
#include "bsp_to_glb/importers/source_bsp/leaf_tree.hpp"

namespace bsp_to_glb::importers::source {

/// For each face, the leaves that it is drawn from, ascending; none unless it is the world's.
std::vector<std::vector<std::uint32_t>> findFaceLeaves(const BspFaces& faces, const LeafTree& tree);

}  // namespace bsp_to_glb::importers::source
