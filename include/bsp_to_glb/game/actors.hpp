#pragma once

#include <fmt/core.h>

#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/level/logic.hpp"

// The parts of `describeLogic`. Each gives an actor its kind if the entity's class is one of its
// own.
namespace bsp_to_glb::game {

/// An entity, and the actor that is being made of it.
struct ActorDraft {
  const Rules& rules;
  const Entity& entity;
  level::Actor& actor;
  /// Empty unless it has a model that was found.
  Box modelBounds;

  Engine engine() const { return rules.engine(); }
  bool isSource() const { return engine() == Engine::Source; }
  bool isQuakeOrQuake2() const { return engine() == Engine::Quake || engine() == Engine::Quake2; }
  bool isNamed() const { return !actor.name.empty(); }
  bool flag(std::int32_t bits) const { return entity.hasSpawnFlag(bits); }
  bool truth(std::string_view key) const { return entity.integer(key) != 0; }
  std::string text(std::string_view key) const;

  void become(std::string_view kind, level::Settings settings = {}) const;
  /// Does nothing if the name is empty.
  void addSound(std::string_view occasion, std::string_view name) const;
  /// The box of its brushes in the world, when the map starts.
  Box worldBounds() const;
};

/// In place of the seconds that a mover waits: it stays until it is set going again.
constexpr float kStays = -1;

/// The least corner, then the greatest.
std::vector<float> numbersOf(const Box& box);

/// Doors, lifts, buttons, sliders, fans, pendulums and conveyors.
void describeMover(const ActorDraft& draft);
/// Trains, and the points of their paths.
void describeTrain(const ActorDraft& draft);
void describeTrigger(const ActorDraft& draft);
/// Relays, timers, counters, filters and templates.
void describeGate(const ActorDraft& draft);
/// What is seen or heard, and player starts.
void describeFixture(const ActorDraft& draft);

/// Of a door, a lift, a slider or a train.
void addMoveSounds(const ActorDraft& draft);
void addButtonSound(const ActorDraft& draft);

/// Turns the `target`, `killtarget` and `message` of the older engines into wires.
void addTargetWires(const ActorDraft& draft);

/// Gives each of Quake's doors the others that touch it, and one field around them all.
void linkDoors(const Rules& rules, std::vector<level::Actor>& actors);

}  // namespace bsp_to_glb::game
