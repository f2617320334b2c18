// The sources of the rules are named in strokes.cpp.
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/game/actors.hpp"
#include "bsp_to_glb/game/entity_keys.hpp"
#include "bsp_to_glb/game/motions.hpp"
#include "bsp_to_glb/game/quake_rules.hpp"
#include "bsp_to_glb/game/strokes.hpp"

namespace bsp_to_glb::game {
namespace {

constexpr std::int32_t kToggleFlag = 32;
constexpr std::int32_t kLockedFlag = 2048;

std::vector<float> sixNumbersOf(const Offset& offset) {
  return {offset.shift.x, offset.shift.y, offset.shift.z,
          offset.turn.x,  offset.turn.y,  offset.turn.z};
}

/// What doors, buttons, lifts and sliders share. All three places count from where it was built.
level::Settings travelOf(const ActorDraft& draft, const Stroke& stroke, const Offset& closed,
                         const Offset& open) {
  level::Settings settings{{"start", sixNumbersOf(stroke.start)},
                           {"closed", sixNumbersOf(closed)},
                           {"open", sixNumbersOf(open)},
                           {"speed", stroke.speed},
                           {"wait", stroke.returnsAfter.value_or(kStays)},
                           {"master", draft.text("master")}};
  if (stroke.midway) settings["midway"] = sixNumbersOf(*stroke.midway);
  return settings;
}

/// How a player sets it going.
void addDoorHandling(const ActorDraft& draft, level::Settings& settings) {
  constexpr std::int32_t kUse = 256;
  constexpr std::int32_t kTouch = 1024;
  constexpr std::int32_t kIgnoresUse = 32768;
  constexpr std::int32_t kAlwaysShootable = 16;
  const Entity& entity = draft.entity;
  const bool isProp = entity.isA("prop_door_rotating");
  const bool takesDamage = entity.number("health") > 0;
  if (draft.isSource()) {
    settings["usable"] = isProp ? !draft.flag(kIgnoresUse) : draft.flag(kUse);
    settings["touchable"] = !isProp && draft.flag(kTouch);
    settings["locked"] = draft.flag(kLockedFlag);
  } else if (draft.engine() == Engine::GoldSrc) {
    settings["usable"] = draft.flag(kUse);
    settings["touchable"] = !draft.flag(kUse) && !draft.isNamed();
  } else if (entity.isA("func_door_secret")) {
    settings["shootable"] = !draft.isNamed() || draft.flag(kAlwaysShootable);
  } else {
    settings["shootable"] = takesDamage;
    if (!draft.isNamed() && !takesDamage) settings["field"] = numbersOf(draft.worldBounds());
    if (draft.isNamed()) settings["message"] = draft.text("message");
  }
}

/// Doors of one name swing together, and so does a door's slave.
std::vector<float> partnersOfPropDoor(const ActorDraft& draft) {
  const EntityIndex& entities = draft.rules.entities();
  std::vector<float> partners;
  for (const char* key : {"targetname", "slavename"}) {
    const std::span<const Entity* const> named = entities.named(draft.entity.text(key));
    for (const Entity* other : named.first(std::min(named.size(), limits::kLinkedDoors))) {
      if (other != &draft.entity && other->isA("prop_door_rotating"))
        partners.push_back(static_cast<float>(entities.indexOf(*other)));
    }
  }
  return partners;
}

void describeDoor(const ActorDraft& draft, const Stroke& stroke) {
  constexpr std::int32_t kSwapsEnds = 1;
  constexpr std::int32_t kSecretOpensOnce = 1;
  constexpr std::int32_t kOneWay = 16;
  const Entity& entity = draft.entity;
  const bool isProp = entity.isA("prop_door_rotating");
  const bool turns = entity.isA("func_door_rotating");
  // For the rest, starting open only swaps the two ends.
  const bool startsOpen =
      stroke.action == "close" && draft.isSource() && !(turns && draft.flag(kSwapsEnds));
  const Offset closed = startsOpen || isProp ? Offset() : stroke.start;
  level::Settings settings =
      travelOf(draft, stroke, closed, startsOpen ? stroke.start : stroke.end);
  settings["startsOpen"] = startsOpen;
  settings["toggles"] = isProp || draft.flag(kToggleFlag);
  if (isProp) {
    settings["wait"] =
        entity.number("returndelay") < 0 ? kStays : entity.number("returndelay") + 0.1F;
    settings["linked"] = partnersOfPropDoor(draft);
  } else if (draft.isSource()) {
    settings["wait"] = draft.flag(kToggleFlag) ? kStays : entity.number("wait");
    settings["swapsOutputs"] = startsOpen && draft.flag(kSwapsEnds);
  } else if (entity.isA("func_door_secret")) {
    settings["wait"] = draft.flag(kSecretOpensOnce) ? kStays : numberOr(entity, "wait", 5);
  }
  settings["swingsAway"] = isProp ? entity.integer("opendir") == 0
                                  : turns && !draft.isQuakeOrQuake2() && !draft.flag(kOneWay) &&
                                        turningAxis(entity).y != 0;
  settings["yields"] = !draft.truth("forceclosed");
  addDoorHandling(draft, settings);
  draft.become("door", std::move(settings));
  addMoveSounds(draft);
}

/// A lift is a door whose open end is the top.
void describeLift(const ActorDraft& draft, const Stroke& stroke) {
  constexpr std::int32_t kToggles = 1;
  const bool startsHigh = stroke.action == "lower";
  const Offset& bottom = startsHigh ? stroke.end : stroke.start;
  const Offset& top = startsHigh ? stroke.start : stroke.end;
  const bool toggles = !draft.entity.isAnyOf("func_plat func_platrot") ||
                       (!draft.isQuakeOrQuake2() && draft.flag(kToggles));
  level::Settings settings = travelOf(draft, stroke, bottom, top);
  settings["startsOpen"] = startsHigh;
  settings["toggles"] = true;
  settings["yields"] = true;
  settings["wait"] = toggles ? kStays : 3.0F;
  if (!toggles) {
    // The shaft over its middle, from the lower stop to just above the upper one.
    const Box built = draft.rules.builtPlacement(draft.entity)
                          .unscaled()
                          .bounds(draft.rules.brushBounds(draft.entity));
    const Vec2 inset = glm::min(Vec2(25), Vec2(built.size()) / 2.0F - 0.5F);
    settings["field"] =
        numbersOf({.min = Vec3(Vec2(built.min) + inset, built.max.z + bottom.shift.z),
                   .max = Vec3(Vec2(built.max) - inset, built.max.z + 8)});
  }
  draft.become("door", std::move(settings));
  addMoveSounds(draft);
}

void describeButton(const ActorDraft& draft, const Stroke& stroke) {
  constexpr std::int32_t kTouch = 256;
  constexpr std::int32_t kDamage = 512;
  constexpr std::int32_t kUse = 1024;
  const bool takesDamage = draft.entity.number("health") > 0;
  level::Settings settings = travelOf(draft, stroke, {}, stroke.end);
  settings["toggles"] = !draft.isQuakeOrQuake2() && draft.flag(kToggleFlag);
  settings["shootable"] = draft.isSource() ? draft.flag(kDamage) : takesDamage;
  settings["touchable"] = draft.isQuakeOrQuake2() ? !takesDamage : draft.flag(kTouch);
  settings["usable"] = draft.isSource()          ? draft.flag(kUse)
                       : draft.isQuakeOrQuake2() ? !takesDamage
                                                 : !draft.flag(kTouch);
  settings["locked"] = draft.isSource() && draft.flag(kLockedFlag);
  draft.become("button", std::move(settings));
  addButtonSound(draft);
}

void describeSlider(const ActorDraft& draft, const Stroke& stroke) {
  const float built = draft.isSource() ? draft.entity.number("startposition") : 0;
  const Offset whole = stroke.end * (1 / (built >= 1 ? -built : 1 - built));
  level::Settings settings = travelOf(
      draft, stroke, draft.isSource() ? whole * -built : stroke.start, whole * (1 - built));
  settings["usable"] = draft.entity.isA("momentary_rot_button");
  draft.become("slider", std::move(settings));
  addMoveSounds(draft);
}

void describeRotator(const ActorDraft& draft) {
  constexpr std::int32_t kStartsOn = 1;
  constexpr std::int32_t kTurnsBack = 2;
  constexpr std::int32_t kRamps = 16;
  const Entity& entity = draft.entity;
  const float speed = std::abs(numberOr(entity, draft.isSource() ? "maxspeed" : "speed", 100));
  // It gains a fifth of this share of its speed in each tenth of a second.
  const float friction = numberOr(entity, "fanfriction", 100) / 100;
  const bool ramps = !draft.isQuakeOrQuake2() && draft.flag(kRamps);
  draft.become("rotator",
               {{"axis", rotatorAxisOf(entity) * (draft.flag(kTurnsBack) ? -1.0F : 1.0F)},
                {"speed", speed},
                {"acceleration", ramps ? std::abs(2 * speed * friction) : 0.0F},
                {"startsAfter", !draft.flag(kStartsOn)              ? kStays
                                : draft.engine() == Engine::GoldSrc ? 1.5F
                                                                    : 0.2F}});
  if (!draft.isQuakeOrQuake2()) draft.addSound("move", entity.text("message"));
}

void describePendulum(const ActorDraft& draft) {
  constexpr std::int32_t kStartsOn = 1;
  const float distance = draft.entity.number("distance");
  const float quarter = quarterPeriodOf(draft.entity, distance);
  draft.actor.enabled = draft.flag(kStartsOn);
  draft.become("pendulum", {{"swing", turningAxis(draft.entity) * distance},
                            {"period", std::max(4 * quarter, 0.1F)}});
}

void describeConveyor(const ActorDraft& draft) {
  constexpr std::int32_t kOnlyLooks = 1;
  const Entity& entity = draft.entity;
  const Vec3 direction = draft.isSource() ? forwardOf(entity.vector("movedir"))
                                          : quakeDirectionOf(entity, draft.engine());
  draft.become(
      "conveyor",
      {{"direction", draft.flag(kOnlyLooks) || draft.isQuakeOrQuake2() ? Vec3(0) : direction},
       {"speed", static_cast<float>(conveyorSpeedOf(entity))}});
}

}  // namespace

void describeMover(const ActorDraft& draft) {
  const Entity& entity = draft.entity;
  if (const std::optional<Stroke> stroke = strokeOf(draft.rules, entity, draft.modelBounds)) {
    if (entity.isAnyOf("func_button func_rot_button")) return describeButton(draft, *stroke);
    if (entity.isAnyOf("func_plat* func_track*")) return describeLift(draft, *stroke);
    if (entity.isAnyOf("func_movelinear func_water_analog momentary_*"))
      return describeSlider(draft, *stroke);
    return describeDoor(draft, *stroke);
  }
  if (entity.isA("func_rotating")) return describeRotator(draft);
  if (entity.isA("func_pendulum")) return describePendulum(draft);
  if (entity.isA("func_conveyor")) describeConveyor(draft);
}

}  // namespace bsp_to_glb::game
