#pragma once

#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::game {

/// Adds a node in the group `Points` for each entity that has a place and no shape, and for each
/// prop door whose model was left out.
void addPoints(const Rules& rules, level::Level& level);

/// Gives the first node of each entity its motions.
void addMotions(const Rules& rules, level::Level& level);

}  // namespace bsp_to_glb::game
