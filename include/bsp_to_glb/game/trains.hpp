#pragma once

#include <optional>
#include <vector>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/game/start_inputs.hpp"
#include "bsp_to_glb/level/motion.hpp"

namespace bsp_to_glb::game {

/// Whether it is a train that runs on `path_track` entities, and steers along them.
bool followsTrack(const Entity& entity);
/// Whether it is one that goes straight from each `path_corner` to the next, without turning.
bool visitsCorners(const Entity& entity);

/// What the keys of a train that follows a track come to.
struct TrackTrain {
  float initialSpeed = 0;
  std::optional<float> topSpeed;
  /// Of its origin above the track.
  float height = 0;
  /// How far ahead on the track it looks to steer.
  float wheelbase = 0;
  bool keepsAngles = false;
  /// Otherwise it faces along the track only as it starts.
  bool turnsOnTheWay = true;
  bool pitches = true;
  /// Whether the points that it passes set its speed.
  bool heedsPoints = false;
};

TrackTrain trackTrainOf(const Entity& train, Engine engine);

bool cornerTrainStartsItself(const Entity& train, Engine engine);

/// What a train does at a point of its path.
struct PathStop {
  /// In seconds. Nothing if it stays until it is triggered again.
  std::optional<float> wait;
  /// Whether it gets here from the point before in no time.
  bool teleports = false;
};

PathStop pathStopOf(const Entity& point, Engine engine, bool isOnTrack);

/// Where a train is, in the world, on the first point of its path. Nothing for any other entity,
/// nor for a train without a path, which stays where it was built.
std::optional<Placement> placeOnTrack(const Rules& rules, const Entity& entity);

/// A train's way from there, to where it stops or has gone round once. If its path leads into a
/// loop that does not pass the first point, that loop follows as a motion of its own.
std::vector<level::Motion> journeysOf(const Rules& rules, const StartInputs& inputs,
                                      const Entity& entity, const Budget& pathPoints);

}  // namespace bsp_to_glb::game
