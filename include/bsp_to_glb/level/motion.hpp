#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "bsp_to_glb/core/transform.hpp"

namespace bsp_to_glb::level {

/// Where a thing is at one time, in the world, while whatever carries it stays where it starts.
struct Waypoint {
  float time = 0;  // seconds
  Placement placement;
};

/// One way in which a thing moves. Between waypoints it moves and turns evenly.
struct Motion {
  /// What it does, such as "open", "press" or "spin".
  std::string_view action;
  /// At least two, ascending from time 0. From one to the next it turns by 90 degrees at most.
  std::vector<Waypoint> waypoints;
  /// Whether it ends as it begins, and the game goes on from there.
  bool loops = false;
  /// Whether it runs from the start of the map, with no player's help.
  bool startsItself = false;
  /// The seconds after which a door, a button or a lift goes back, if it does.
  std::optional<float> returnsAfter;

  float duration() const { return waypoints.back().time; }
};

}  // namespace bsp_to_glb::level
