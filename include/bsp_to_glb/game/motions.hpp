#pragma once

#include <vector>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/game/start_inputs.hpp"
#include "bsp_to_glb/level/motion.hpp"

namespace bsp_to_glb::game {

/// A unit of the angle by which a `func_rotating` turns, before any reversal.
Vec3 rotatorAxisOf(const Entity& rotator);

/// The seconds in which a `func_pendulum` swings from an end of its `arc`, in degrees, to the
/// middle.
float quarterPeriodOf(const Entity& pendulum, float arc);

/// How an entity moves, by itself or when it is used. Most do not. `modelBounds` may be empty.
/// A train spends one of `pathPoints` on each point that it passes.
std::vector<level::Motion> motionsOf(const Rules& rules, const StartInputs& inputs,
                                     const Entity& entity, const Box& modelBounds,
                                     const Budget& pathPoints);

}  // namespace bsp_to_glb::game
