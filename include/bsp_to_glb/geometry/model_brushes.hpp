#pragma once

#include "bsp_to_glb/geometry/bsp_tree.hpp"

namespace bsp_to_glb::geometry {

/// For each model, the brushes in the leaves under its head node, ascending.
std::vector<std::vector<std::uint32_t>> findModelBrushes(const bsp::BspFile& file,
                                                         const BspTree& tree);

}  // namespace bsp_to_glb::geometry
