#pragma once

#include "bsp_to_glb/importers/source_bsp/leaf_tree.hpp"

namespace bsp_to_glb::importers::source {

/// For each model, the brushes in the leaves under its head node, ascending.
std::vector<std::vector<std::uint32_t>> findModelBrushes(const bsp::BspFile& file,
                                                         const LeafTree& tree);

}  // namespace bsp_to_glb::importers::source
