// The rules are those of trains.cpp and pathtrack.cpp in the Source SDK, plats.cpp in Half-Life's,
// plats.qc in Quake and g_func.c in Quake II.
#include "bsp_to_glb/game/trains.hpp"

namespace bsp_to_glb::game {
namespace {

const Entity* nextOnPath(const Rules& rules, const Entity& entity) {
  return rules.entities().firstNamed(entity.text("target"));
}

/// From `first` to the point that lies `distance` further along its path. Past a dead end, the
/// last stretch goes on.
Vec3 lookAhead(const Rules& rules, const Entity& first, float distance) {
  // Points that coincide may form a loop of no length.
  constexpr int kMostPoints = 64;
  const Vec3 start = first.vector("origin");
  Vec3 here = start;
  Vec3 heading(0);
  const Entity* point = nextOnPath(rules, first);
  for (int passed = 0; point != nullptr && passed < kMostPoints; ++passed) {
    const Vec3 stretch = point->vector("origin") - here;
    heading = unitOr(stretch, heading);
    if (glm::length(stretch) >= distance) break;
    distance -= glm::length(stretch);
    here += stretch;
    point = nextOnPath(rules, *point);
  }
  return here + heading * distance - start;
}

Placement placeTrackTrain(const Rules& rules, const Entity& train, const Entity& first) {
  constexpr std::int32_t kNoPitch = 1;
  constexpr std::int32_t kKeepsAngles = 16;
  // What a train without wheels takes once it moves.
  constexpr float kDefaultWheels = 100;
  Placement placement = rules.builtPlacement(train);
  placement.origin = first.vector("origin") + Vec3(0, 0, train.number("height"));
  const bool isSource = rules.engine() == Engine::Source;
  const float wheels = train.number("wheels");
  const Vec3 ahead = lookAhead(rules, first, wheels > 0 ? wheels : kDefaultWheels);
  if (ahead == Vec3(0) || (isSource && train.hasSpawnFlag(kKeepsAngles))) return placement;
  // GoldSrc's trains are built facing -X.
  placement.angles = anglesOf(isSource ? ahead : -ahead);
  if (train.hasSpawnFlag(kNoPitch)) placement.angles.x = 0;
  return placement;
}

/// The point of a `func_train` that visits the corners of its path, from its origin.
Vec3 leadingPoint(const Rules& rules, const Entity& train) {
  const Box bounds = rules.brushBounds(train);
  if (rules.engine() == Engine::Quake) return bounds.min;
  // Quake II grows the box by 1, and its compiler has not shrunk it.
  return rules.engine() == Engine::Quake2 ? bounds.min - 1.0F : bounds.centre();
}

}  // namespace

std::optional<Placement> placeOnTrack(const Rules& rules, const Entity& entity) {
  const bool followsTrack = entity.isAnyOf("func_tracktrain func_tanktrain func_vehicle");
  if (!followsTrack && !entity.isAnyOf("func_train func_guntarget")) return std::nullopt;
  const Entity* first = nextOnPath(rules, entity);
  if (first == nullptr || (followsTrack && !first->isA("path_track"))) return std::nullopt;
  if (followsTrack) return placeTrackTrain(rules, entity, *first);

  Placement placement = rules.builtPlacement(entity);
  const bool leadsWithOrigin = rules.engine() == Engine::Source && entity.isA("func_guntarget");
  placement.origin =
      first->vector("origin") - (leadsWithOrigin ? Vec3(0) : leadingPoint(rules, entity));
  return placement;
}

}  // namespace bsp_to_glb::game
