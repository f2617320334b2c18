// The sources of the rules are named in strokes.cpp and trains.cpp.
#include <numbers>

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/actors.hpp"
#include "bsp_to_glb/game/quake_rules.hpp"
#include "bsp_to_glb/game/strokes.hpp"
#include "bsp_to_glb/game/trains.hpp"

namespace bsp_to_glb::game {
namespace {

constexpr std::int32_t kToggleFlag = 32;
constexpr std::int32_t kLockedFlag = 2048;
constexpr float kStays = -1;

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

/// The file that a number in a key stands for, from 1 on.
std::string_view numberedSound(std::int32_t number, std::string_view names) {
  const std::vector<std::string_view> all = words(names);
  return number >= 1 && static_cast<std::size_t>(number) <= all.size() ? all[number - 1] : "";
}

void addGoldSrcMoveSounds(const ActorDraft& draft) {
  const std::int32_t move = draft.entity.integer("movesnd");
  const std::int32_t stop = draft.entity.integer("stopsnd");
  if (draft.entity.isAnyOf("func_plat* func_train")) {
    draft.addSound("move",
                   numberedSound(move,
                                 "plats/bigmove1.wav plats/bigmove2.wav plats/elevmove1.wav "
                                 "plats/elevmove2.wav plats/elevmove3.wav"));
    draft.addSound(
        "stop",
        numberedSound(stop, "plats/bigstop1.wav plats/bigstop2.wav plats/freightstop1.wav"));
    return;
  }
  if (move > 0) draft.addSound("move", fmt::format("doors/doormove{}.wav", move));
  if (stop > 0) draft.addSound("stop", fmt::format("doors/doorstop{}.wav", stop));
}

void addMoveSounds(const ActorDraft& draft) {
  const Entity& entity = draft.entity;
  const std::int32_t set = entity.integer("sounds");
  const bool isLift = entity.isAnyOf("func_plat*");
  if (draft.engine() == Engine::GoldSrc) return addGoldSrcMoveSounds(draft);
  if (draft.engine() == Engine::Quake2) {
    if (set == 1) return;
    draft.addSound("move", isLift ? "plats/pt1_mid.wav" : "doors/dr1_mid.wav");
    draft.addSound("stop", isLift ? "plats/pt1_end.wav" : "doors/dr1_end.wav");
  } else if (draft.engine() == Engine::Quake && isLift) {
    draft.addSound("move", set == 1 ? "plats/plat1.wav" : "plats/medplat1.wav");
    draft.addSound("stop", set == 1 ? "plats/plat2.wav" : "plats/medplat2.wav");
  } else if (draft.engine() == Engine::Quake) {
    draft.addSound(
        "move",
        numberedSound(set, "doors/doormv1.wav doors/hydro1.wav doors/stndr1.wav doors/ddoor1.wav"));
    draft.addSound(
        "stop",
        numberedSound(set, "doors/drclos4.wav doors/hydro2.wav doors/stndr2.wav doors/ddoor2.wav"));
  } else {
    for (const char* key : {"noise1", "startsound", "soundmoveoverride", "MoveSound"})
      draft.addSound("move", entity.text(key));
    for (const char* key : {"noise2", "stopsound", "soundopenoverride"})
      draft.addSound("stop", entity.text(key));
    for (const char* key : {"closesound", "soundcloseoverride"})
      draft.addSound("shut", entity.text(key));
    for (const char* key : {"locked_sound", "soundlockedoverride"})
      draft.addSound("locked", entity.text(key));
    draft.addSound("moveBack", entity.text("startclosesound"));
  }
}

/// How a player sets it going.
void addDoorHandling(const ActorDraft& draft, level::Settings& settings) {
  constexpr std::int32_t kUse = 256;
  constexpr std::int32_t kTouch = 1024;
  constexpr std::int32_t kIgnoresUse = 32768;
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
    settings["shootable"] = !draft.isNamed() || draft.flag(16);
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
    for (const Entity* other : entities.named(draft.entity.text(key))) {
      if (other != &draft.entity && other->isA("prop_door_rotating"))
        partners.push_back(static_cast<float>(entities.indexOf(*other)));
    }
  }
  return partners;
}

void describeDoor(const ActorDraft& draft, const Stroke& stroke) {
  constexpr std::int32_t kOneWay = 16;
  const Entity& entity = draft.entity;
  const bool isProp = entity.isA("prop_door_rotating");
  const bool turns = entity.isA("func_door_rotating");
  // For the rest, starting open only swaps the two ends.
  const bool startsOpen = stroke.action == "close" && draft.isSource() && !(turns && draft.flag(1));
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
    settings["swapsOutputs"] = startsOpen && draft.flag(1);
  } else if (entity.isA("func_door_secret")) {
    settings["wait"] = draft.flag(1) ? kStays : numberOr(entity, "wait", 5);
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
  const bool startsHigh = stroke.action == "lower";
  const Offset& bottom = startsHigh ? stroke.end : stroke.start;
  const Offset& top = startsHigh ? stroke.start : stroke.end;
  const bool toggles = !draft.entity.isAnyOf("func_plat func_platrot") ||
                       (!draft.isQuakeOrQuake2() && draft.flag(1));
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

void addButtonSound(const ActorDraft& draft) {
  const std::int32_t number = draft.entity.integer("sounds");
  if (draft.engine() == Engine::Quake) {
    draft.addSound(
        "press",
        numberedSound(
            number + 1,
            "buttons/airbut1.wav buttons/switch21.wav buttons/switch02.wav buttons/switch04.wav"));
  } else if (draft.engine() == Engine::Quake2) {
    if (number != 1) draft.addSound("press", "switches/butn2.wav");
  } else if (number > 0) {
    draft.addSound("press", draft.isSource() ? fmt::format("buttons.snd{}", number)
                                             : fmt::format("buttons/button{}.wav", number));
  }
  if (const std::int32_t locked = draft.entity.integer("locked_sound");
      locked > 0 && draft.isSource())
    draft.addSound("locked", fmt::format("buttons.snd{}", locked));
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
  constexpr std::int32_t kTurnsBack = 2;
  constexpr std::int32_t kRamps = 16;
  const Entity& entity = draft.entity;
  const float speed = std::abs(numberOr(entity, draft.isSource() ? "maxspeed" : "speed", 100));
  // It gains a fifth of this share of its speed in each tenth of a second.
  const float friction = numberOr(entity, "fanfriction", 100) / 100;
  const bool ramps = !draft.isQuakeOrQuake2() && draft.flag(kRamps);
  draft.become("rotator",
               {{"axis", turningAxis(entity, 4, 8) * (draft.flag(kTurnsBack) ? -1.0F : 1.0F)},
                {"speed", speed},
                {"acceleration", ramps ? std::abs(2 * speed * friction) : 0.0F},
                {"startsAfter", !draft.flag(1)                      ? kStays
                                : draft.engine() == Engine::GoldSrc ? 1.5F
                                                                    : 0.2F}});
  if (!draft.isQuakeOrQuake2()) draft.addSound("move", entity.text("message"));
}

void describePendulum(const ActorDraft& draft) {
  const float distance = draft.entity.number("distance");
  const float quarter =
      std::numbers::sqrt2_v<float> * std::abs(distance / numberOr(draft.entity, "speed", 100));
  draft.actor.enabled = draft.flag(1);
  draft.become("pendulum", {{"swing", turningAxis(draft.entity) * distance},
                            {"period", std::max(4 * quarter, 0.1F)}});
}

void describeTrackTrain(const ActorDraft& draft) {
  constexpr std::int32_t kNoPitch = 1;
  constexpr std::int32_t kNoUserControl = 2;
  constexpr std::int32_t kKeepsAngles = 16;
  const Entity& entity = draft.entity;
  const bool isSource = draft.isSource();
  // The two engines give the two keys opposite meanings.
  const float initial = entity.number(isSource ? "speed" : "startspeed");
  draft.become(
      "trackTrain",
      {{"path", draft.text("target")},
       {"speed", initial},
       {"topSpeed", std::abs(numberOr(entity, isSource ? "startspeed" : "speed",
                                      initial != 0 ? initial : 100))},
       {"height", entity.number("height")},
       {"wheels", entity.number("wheels") > 0 ? entity.number("wheels") : 100.0F},
       {"turns",
        !isSource || (!draft.flag(kKeepsAngles) && entity.integer("orientationtype", 1) != 0)},
       {"pitches", !draft.flag(kNoPitch)},
       {"facesBack", !isSource},
       {"heedsPoints", draft.flag(kNoUserControl) || (isSource && draft.truth("velocitytype"))}});
  if (isSource) addMoveSounds(draft);
}

void describeTrain(const ActorDraft& draft) {
  const Entity& entity = draft.entity;
  const bool heedsFlag = draft.engine() == Engine::Quake2 || entity.isA("func_guntarget");
  draft.become("train", {{"path", draft.text("target")},
                         {"speed", std::abs(numberOr(entity, "speed", 100))},
                         {"startsItself", (heedsFlag && draft.flag(1)) ||
                                              (entity.isA("func_train") && !draft.isNamed())}});
  if (!draft.isQuakeOrQuake2()) addMoveSounds(draft);
}

void describePathPoint(const ActorDraft& draft) {
  const Entity& entity = draft.entity;
  const bool isTrack = entity.isA("path_track");
  const bool isValve = !draft.isQuakeOrQuake2();
  const bool isQuake = draft.engine() == Engine::Quake;
  const float wait = numberOr(entity, "wait", isQuake ? 0.1F : 0);
  const bool waitsForTrigger = !isTrack && !isQuake && (wait < 0 || (isValve && draft.flag(1)));
  draft.actor.enabled = !isTrack || !draft.flag(1);
  draft.become("pathPoint", {{"next", draft.text("target")},
                             {"alternate", draft.text("altpath")},
                             {"speed", isValve ? std::abs(entity.number("speed")) : 0.0F},
                             {"wait", waitsForTrigger ? kStays : std::max(wait, 0.0F)},
                             {"teleports", isTrack ? draft.isSource() && draft.flag(16)
                                                   : !isQuake && draft.flag(isValve ? 2 : 1)}});
}

/// Those of Quake touch, and those of Quake II share a team.
bool moveTogether(const Rules& rules, const Entity& a, const Entity& b) {
  constexpr std::int32_t kUnlinked = 4;
  if (rules.engine() == Engine::Quake2)
    return !a.text("team").empty() && a.text("team") == b.text("team");
  const auto boxOf = [&](const Entity& door) {
    return rules.builtPlacement(door).unscaled().bounds(rules.brushBounds(door)).grown(1);
  };
  return !a.hasSpawnFlag(kUnlinked) && !b.hasSpawnFlag(kUnlinked) && boxOf(a).touches(boxOf(b));
}

void linkGroup(const Rules& rules, std::span<level::Actor* const> group) {
  const Vec3 reach(60, 60, rules.engine() == Engine::Quake ? 8 : 0);
  std::vector<float> indices;
  Box field;
  bool opensItself = true;
  for (const level::Actor* door : group) {
    indices.push_back(static_cast<float>(door->entityIndex));
    field.add(door->placement.unscaled().bounds(
        rules.brushBounds(rules.entities().all()[door->entityIndex])));
    opensItself = opensItself && door->settings.contains("field");
  }
  for (level::Actor* door : group) {
    door->settings["linked"] = indices;
    door->settings.erase("field");
  }
  if (opensItself)
    group.front()->settings["field"] =
        numbersOf({.min = field.min - reach, .max = field.max + reach});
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
  if (entity.isAnyOf("func_tracktrain func_tanktrain func_vehicle"))
    return describeTrackTrain(draft);
  if (entity.isAnyOf("func_train func_guntarget")) return describeTrain(draft);
  if (entity.isAnyOf("path_track path_corner")) return describePathPoint(draft);
  if (!entity.isA("func_conveyor")) return;
  const Vec3 direction = draft.isSource() ? forwardOf(entity.vector("movedir"))
                                          : quakeDirectionOf(entity, draft.engine());
  draft.become("conveyor",
               {{"direction", draft.flag(1) || draft.isQuakeOrQuake2() ? Vec3(0) : direction},
                {"speed", static_cast<float>(conveyorSpeedOf(entity))}});
}

void linkDoors(const Rules& rules, std::vector<level::Actor>& actors) {
  if (rules.engine() != Engine::Quake && rules.engine() != Engine::Quake2) return;
  const EntityList& entities = rules.entities().all();
  std::vector<level::Actor*> doors;
  for (level::Actor& actor : actors) {
    const bool isDoor =
        actor.kind == "door" && entities[actor.entityIndex].isAnyOf("func_door func_door_rotating");
    if (isDoor && doors.size() < limits::kLinkedDoors) doors.push_back(&actor);
  }
  // The doors before `end` are in a group. Each of them draws its neighbours in.
  for (auto first = doors.begin(); first != doors.end();) {
    auto end = first + 1;
    for (auto member = first; member != end; ++member) {
      end = std::stable_partition(end, doors.end(), [&](const level::Actor* other) {
        return moveTogether(rules, entities[(*member)->entityIndex], entities[other->entityIndex]);
      });
    }
    linkGroup(rules, {first, end});
    first = end;
  }
}

}  // namespace bsp_to_glb::game
