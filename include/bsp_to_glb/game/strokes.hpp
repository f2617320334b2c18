#pragma once

#include <optional>

#include "bsp_to_glb/game/rules.hpp"

namespace bsp_to_glb::game {

/// The way of a door, button or lift between its two ends, in the space of its parent. A place
/// along it is a fraction: 0 is where the thing was built, and 1 the far end.
struct Stroke {
  Vec3 shift{0};
  /// Added to the pitch, yaw and roll, in degrees.
  Vec3 turn{0};
  /// Where it is when the map starts.
  float start = 0;

  Placement at(float fraction, const Placement& built) const {
    return {.origin = built.origin + shift * fraction,
            .angles = built.angles + turn * fraction,
            .scale = built.scale};
  }
};

/// Nothing for an entity of any other class.
std::optional<Stroke> strokeOf(const Rules& rules, const Entity& entity);

}  // namespace bsp_to_glb::game
