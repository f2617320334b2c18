#pragma once

#include <optional>
#include <string_view>

#include "bsp_to_glb/game/rules.hpp"

namespace bsp_to_glb::game {

/// A place of a mover, from where it was built and in the space of its parent.
struct Offset {
  Vec3 shift{0};
  /// Added to the pitch, yaw and roll, in degrees.
  Vec3 turn{0};

  Placement from(const Placement& built) const {
    return {.origin = built.origin + shift, .angles = built.angles + turn, .scale = built.scale};
  }
  Offset operator*(float factor) const { return {.shift = shift * factor, .turn = turn * factor}; }
  bool operator==(const Offset&) const = default;
};

/// The way of a door, button or lift, from where it is when the map starts to its other end.
struct Stroke {
  std::string_view action;
  Offset start;
  Offset end;
  /// In units a second, or in degrees for a thing that only turns.
  float speed = 100;
  /// The seconds that it waits at the other end, if it comes back by itself.
  std::optional<float> returnsAfter;
  /// A secret door steps aside to here, and rests for a second.
  std::optional<Offset> midway;
};

/// Nothing for an entity of any other class. `modelBounds` tell on which side a prop door has its
/// hinge, and may be empty.
std::optional<Stroke> strokeOf(const Rules& rules, const Entity& entity,
                               const Box& modelBounds = {});

/// A unit of the angle that spawnflags pick: roll, pitch or else yaw.
Vec3 turningAxis(const Entity& entity, std::int32_t rollFlag = 64, std::int32_t pitchFlag = 128);

}  // namespace bsp_to_glb::game
