#pragma once

#include <optional>
#include <vector>

#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/game/start_inputs.hpp"
#include "bsp_to_glb/level/motion.hpp"

namespace bsp_to_glb::game {

/// Where a train is, in the world, on the first point of its path. Nothing for any other entity,
/// nor for a train without a path, which stays where it was built.
std::optional<Placement> placeOnTrack(const Rules& rules, const Entity& entity);

/// A train's way from there, to where it stops or has gone round once. If its path leads into a
/// loop that does not pass the first point, that loop follows as a motion of its own.
std::vector<level::Motion> journeysOf(const Rules& rules, const StartInputs& inputs,
                                      const Entity& entity);

}  // namespace bsp_to_glb::game
