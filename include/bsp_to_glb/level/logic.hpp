#pragma once

#include <optional>

#include "bsp_to_glb/core/transform.hpp"
#include "bsp_to_glb/level/settings.hpp"

// docs/schemas/logic.schema.json says what each member means to whoever runs it.
namespace bsp_to_glb::level {

/// How a player moves, in units and seconds. The defaults are those of Source's base game.
struct Movement {
  float width = 32;
  float height = 72;
  float duckedHeight = 36;
  float eyeHeight = 64;
  float duckedEyeHeight = 28;
  float duckSeconds = 0.4F;
  float gravity = 800;
  float jumpSpeed = 268.3F;
  float speed = 320;
  float friction = 4;
  float stopSpeed = 100;
  float acceleration = 10;
  float airAcceleration = 10;
  /// In the air, a player gains speed only up to this, in the direction that he pushes.
  float airSpeed = 30;
  float stepHeight = 18;
  float ladderSpeed = 200;
};

/// A connection of Source, or what a `target` of the older engines comes to.
struct Wire {
  std::string output;  // in lower case
  std::string target;
  std::string input;
  std::string parameter;
  float delay = 0;
  /// 0 for always.
  std::int32_t times = 0;
};

/// An entity, as far as the running game needs it.
struct Actor {
  std::size_t entityIndex = 0;
  std::string classname;
  std::string name;
  /// The state machine that runs it. "plain" has none.
  std::string_view kind = "plain";
  /// In the world, when the map starts.
  Placement placement;
  std::optional<std::size_t> parent;  // an entity's index
  std::string attachment;
  bool present = true;
  bool seen = true;
  bool solid = false;
  bool enabled = true;
  Settings settings;
  /// The names of its sounds, by their occasion.
  std::map<std::string_view, std::string> sounds;
  std::vector<Wire> wires;
};

struct Logic {
  Movement movement;
  std::vector<Actor> actors;
};

}  // namespace bsp_to_glb::level
