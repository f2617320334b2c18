#pragma once

#include <vector>

#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/level/light.hpp"

namespace bsp_to_glb::importers::source {

/// Appends the lights that the game draws as it runs, and that no lightmap holds.
void addRuntimeLights(std::vector<level::Light>& lights, const game::Rules& rules);

}  // namespace bsp_to_glb::importers::source
