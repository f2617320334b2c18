// The rules are those of doors.qc in Quake and g_func.c in Quake II.
#include <algorithm>

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/game/actors.hpp"

namespace bsp_to_glb::game {
namespace {

/// A door, and what ties it to others: in Quake II its team, and in Quake that they touch.
struct LinkableDoor {
  level::Actor* actor = nullptr;
  std::string_view team;
  /// Where it was built, with a margin. Nothing for one that keeps to itself.
  std::optional<Box> touchBox;
};

LinkableDoor linkableDoorOf(const Rules& rules, const Entity& entity, level::Actor& actor) {
  constexpr std::int32_t kUnlinked = 4;
  if (rules.engine() == Engine::Quake2) return {.actor = &actor, .team = entity.text("team")};
  if (entity.hasSpawnFlag(kUnlinked)) return {.actor = &actor};
  const Box built = rules.builtPlacement(entity).unscaled().bounds(rules.brushBounds(entity));
  return {.actor = &actor, .touchBox = built.grown(1)};
}

bool moveTogether(const LinkableDoor& a, const LinkableDoor& b) {
  if (!a.team.empty()) return a.team == b.team;
  return a.touchBox && b.touchBox && a.touchBox->touches(*b.touchBox);
}

void linkGroup(const Rules& rules, std::span<const LinkableDoor> group) {
  // How far from the doors a player opens them.
  const Vec3 reach(60, 60, rules.engine() == Engine::Quake ? 8 : 0);
  std::vector<float> indices;
  Box field;
  bool opensItself = true;
  for (const LinkableDoor& door : group) {
    const level::Actor& actor = *door.actor;
    indices.push_back(static_cast<float>(actor.entityIndex));
    field.add(actor.placement.unscaled().bounds(
        rules.brushBounds(rules.entities().all()[actor.entityIndex])));
    opensItself = opensItself && actor.settings.contains("field");
  }
  for (const LinkableDoor& door : group) {
    door.actor->settings["linked"] = indices;
    door.actor->settings.erase("field");
  }
  if (opensItself)
    group.front().actor->settings["field"] =
        numbersOf({.min = field.min - reach, .max = field.max + reach});
}

}  // namespace

void linkDoors(const Rules& rules, std::vector<level::Actor>& actors) {
  if (rules.engine() != Engine::Quake && rules.engine() != Engine::Quake2) return;
  std::vector<LinkableDoor> doors;
  for (level::Actor& actor : actors) {
    const Entity& entity = rules.entities().all()[actor.entityIndex];
    const bool isDoor = actor.kind == "door" && entity.isAnyOf("func_door func_door_rotating");
    if (isDoor && doors.size() < limits::kLinkedDoors)
      doors.push_back(linkableDoorOf(rules, entity, actor));
  }
  // The doors before `end` are in a group. Each of them draws its neighbours in.
  for (auto first = doors.begin(); first != doors.end();) {
    auto end = first + 1;
    for (auto member = first; member != end; ++member) {
      end = std::stable_partition(end, doors.end(), [&](const LinkableDoor& other) {
        return moveTogether(*member, other);
      });
    }
    linkGroup(rules, {first, end});
    first = end;
  }
}

}  // namespace bsp_to_glb::game
