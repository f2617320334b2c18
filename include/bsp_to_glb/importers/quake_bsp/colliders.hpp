#pragma once

#include <vector>

#include "bsp_to_glb/formats/quake/bsp.hpp"
#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/level/collider.hpp"

namespace bsp_to_glb::importers {

/// From Quake II's brushes. Quake and GoldSrc keep none, so there they are the filled leaves of
/// each model's tree, which lack the clip brushes.
std::vector<level::Collider> findQuakeColliders(const quake::Bsp& bsp, const game::Rules& rules,
                                                bool withLatent);

}  // namespace bsp_to_glb::importers
