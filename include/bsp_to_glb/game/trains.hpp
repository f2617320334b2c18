#pragma once

#include <optional>

#include "bsp_to_glb/game/rules.hpp"

namespace bsp_to_glb::game {

/// Where a train is, in the world, on the first point of its path. Nothing for any other entity,
/// nor for a train without a path, which stays where it was built.
std::optional<Placement> placeOnTrack(const Rules& rules, const Entity& entity);

}  // namespace bsp_to_glb::game
