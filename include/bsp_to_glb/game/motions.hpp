#pragma once

#include <vector>

#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/game/start_inputs.hpp"
#include "bsp_to_glb/level/motion.hpp"

namespace bsp_to_glb::game {

/// How an entity moves, by itself or when it is used. Most do not. `modelBounds` may be empty.
std::vector<level::Motion> motionsOf(const Rules& rules, const StartInputs& inputs,
                                     const Entity& entity, const Box& modelBounds);

}  // namespace bsp_to_glb::game
