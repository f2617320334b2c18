#pragma once

#include "bsp_to_glb/formats/quake/bsp.hpp"
#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/level/collider.hpp"

namespace bsp_to_glb::importers {

/// The brushes of a Quake II map that stop players, clip brushes among them.
std::vector<level::Collider> findQuake2Colliders(const quake::Bsp& bsp, const game::Rules& rules);

}  // namespace bsp_to_glb::importers
