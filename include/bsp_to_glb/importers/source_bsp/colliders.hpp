#pragma once

#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/importers/source_bsp/source_map.hpp"
#include "bsp_to_glb/level/collider.hpp"

namespace bsp_to_glb::importers::source {

/// The brushes that stop players, clip brushes among them, and the displacements.
std::vector<level::Collider> findColliders(const SourceMap& source);

}  // namespace bsp_to_glb::importers::source
