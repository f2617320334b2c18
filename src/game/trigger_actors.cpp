// The rules are those of triggers.cpp in the SDKs of Source and Half-Life, triggers.qc in Quake and
// g_trigger.c in Quake II.
#include "bsp_to_glb/game/actors.hpp"
#include "bsp_to_glb/game/entity_keys.hpp"
#include "bsp_to_glb/game/level_changes.hpp"
#include "bsp_to_glb/game/quake_rules.hpp"

namespace bsp_to_glb::game {
namespace {

constexpr float kFiresOnce = -1;

bool acceptsPlayers(const ActorDraft& draft) {
  constexpr std::int32_t kClientsOrAll = 1 | 64;
  constexpr std::int32_t kOnlyInVehicles = 32;
  constexpr std::int32_t kNoClients = 2;
  constexpr std::int32_t kHurtsNoClients = 8;
  constexpr std::int32_t kNoTouch = 1;
  const Entity& entity = draft.entity;
  const bool isPlain = entity.isAnyOf("trigger_multiple trigger_once");
  switch (draft.engine()) {
    case Engine::Source:
      return entity.isAnyOf("trigger_gravity trigger_soundscape trigger_changelevel") ||
             (draft.flag(kClientsOrAll) &&
              (!draft.flag(kOnlyInVehicles) || entity.isA("trigger_teleport")));
    case Engine::GoldSrc:
      return entity.isA("trigger_hurt") ? !draft.flag(kHurtsNoClients)
                                        : entity.isA("trigger_push") || !draft.flag(kNoClients);
    case Engine::Quake2:
      return !isPlain || !draft.flag(kNoClients);
    case Engine::Quake:
      return !isPlain || (!draft.flag(kNoTouch) && entity.number("health") <= 0);
  }
  return true;
}

/// Of a trigger of the older engines that waits to be switched on.
bool startsOff(const ActorDraft& draft) {
  constexpr std::int32_t kGoldSrcStartsOff = 2;
  constexpr std::int32_t kQuake2HurtStartsOff = 1;
  constexpr std::int32_t kQuake2WaitsForTrigger = 4;
  const Entity& entity = draft.entity;
  if (draft.engine() == Engine::GoldSrc)
    return entity.isAnyOf("trigger_hurt trigger_push") && draft.flag(kGoldSrcStartsOff);
  if (draft.engine() == Engine::Quake) return entity.isA("trigger_teleport") && draft.isNamed();
  return entity.isA("trigger_hurt") ? draft.flag(kQuake2HurtStartsOff)
                                    : entity.isAnyOf("trigger_multiple trigger_once") &&
                                          draft.flag(kQuake2WaitsForTrigger);
}

void describeTeleport(const ActorDraft& draft) {
  constexpr std::int32_t kKeepsAngles = 32;
  // The feet arrive this far above the destination. The older engines count from the player's
  // middle.
  const float lift = draft.engine() == Engine::Quake    ? 3.0F
                     : draft.engine() == Engine::Quake2 ? -14.0F
                     : draft.isSource()                 ? 0.0F
                                                        : 1.0F;
  draft.become("teleport", {{"destination", draft.text("target")},
                            {"landmark", draft.text("landmark")},
                            {"keepsAngles", draft.isSource() && draft.flag(kKeepsAngles)},
                            {"lift", lift}});
  if (!draft.isSource())
    draft.actor.settings["exitSpeed"] = draft.engine() == Engine::Quake ? 300.0F : 0.0F;
}

void describePush(const ActorDraft& draft) {
  constexpr std::int32_t kSourcePushesOnce = 128;
  constexpr std::int32_t kPushesOnce = 1;
  const Entity& entity = draft.entity;
  Vec3 velocity = forwardOf(entity.vector("pushdir")) * numberOr(entity, "speed", 100);
  if (!draft.isSource()) {
    velocity = quakeDirectionOf(entity, draft.engine()) *
               (draft.isQuakeOrQuake2() ? 10 * numberOr(entity, "speed", 1000)
                                        : numberOr(entity, "speed", 100));
  }
  draft.become("push", {{"velocity", velocity},
                        {"replacesVelocity", draft.isQuakeOrQuake2()},
                        {"once", draft.flag(draft.isSource() ? kSourcePushesOnce : kPushesOnce)}});
}

void describeHurt(const ActorDraft& draft) {
  constexpr std::int32_t kSlow = 16;
  const Entity& entity = draft.entity;
  // Valve's engines state the damage of a second, and deal half of it twice.
  const float interval = draft.engine() == Engine::Quake    ? 1
                         : draft.engine() == Engine::Quake2 ? (draft.flag(kSlow) ? 1 : 0.1F)
                                                            : 0.5F;
  const float damage = draft.isQuakeOrQuake2()
                           ? numberOr(entity, "dmg", 5)
                           : entity.number(draft.isSource() ? "damage" : "dmg") / 2;
  draft.become("hurt", {{"damage", damage}, {"interval", interval}});
}

/// A thing that fires its target when a player walks into it, and has no brush.
void describeField(const ActorDraft& draft, float reach) {
  const Vec3& origin = draft.actor.placement.origin;
  draft.become("trigger", {{"acceptsPlayers", true},
                           {"wait", kFiresOnce},
                           {"field", numbersOf({.min = origin - reach, .max = origin + reach})}});
}

}  // namespace

void describeTrigger(const ActorDraft& draft) {
  constexpr std::int32_t kChangesOnlyByInput = 2;
  constexpr std::int32_t kLookFiresOnce = 128;
  const Entity& entity = draft.entity;
  if (!draft.isSource() && entity.isAnyOf("item_* weapon_* key_* ammo_*") &&
      !draft.text("target").empty())
    return describeField(draft, 16);
  if (entity.isA("target_changelevel")) {
    return draft.become("levelChange", {{"map", std::string(quake2MapNameOf(draft.text("map")))},
                                        {"landmark", std::string()}});
  }
  if (entity.isA("misc_teleporter") && draft.engine() == Engine::Quake2) {
    describeField(draft, 12);
    return describeTeleport(draft);
  }
  if (!entity.isAnyOf("trigger_*") || draft.rules.brushBounds(entity).size() == Vec3(0) ||
      entity.isAnyOf("trigger_relay trigger_counter trigger_always trigger_auto trigger_brush"))
    return;

  const bool isOnce = entity.isAnyOf("trigger_once trigger_secret");
  draft.become("trigger",
               {{"acceptsPlayers", acceptsPlayers(draft)},
                {"filter", draft.text(draft.isSource() ? "filtername" : "master")},
                {"wait", isOnce ? kFiresOnce : numberOr(entity, "wait", 0.2F)},
                {"shootable", draft.engine() == Engine::Quake && entity.number("health") > 0}});
  if (!draft.isSource()) draft.actor.enabled = !startsOff(draft);
  if (entity.isA("trigger_teleport")) describeTeleport(draft);
  if (entity.isA("trigger_push")) describePush(draft);
  if (entity.isA("trigger_hurt")) describeHurt(draft);
  if (entity.isA("trigger_gravity"))
    draft.become("gravity", {{"scale", numberOr(entity, "gravity", 1)}});
  if (entity.isA("trigger_soundscape"))
    draft.become("soundscapeTrigger", {{"soundscape", draft.text("soundscape")}});
  if (entity.isA("trigger_changelevel")) {
    const bool waitsForInput = !draft.isQuakeOrQuake2() && draft.flag(kChangesOnlyByInput);
    draft.become("levelChange", {{"map", draft.text("map")},
                                 {"landmark", draft.text("landmark")},
                                 {"acceptsPlayers", !waitsForInput}});
  }
  if (entity.isA("trigger_catapult")) {
    draft.become("catapult", {{"destination", draft.text("launchTarget")},
                              {"direction", forwardOf(entity.vector("launchDirection"))},
                              {"speed", numberOr(entity, "playerSpeed", 450)}});
  }
  if (entity.isA("trigger_look")) {
    draft.become("look", {{"target", draft.text("target")},
                          {"seconds", entity.number("LookTime")},
                          {"leastCosine", entity.number("FieldOfView", 0.9F)},
                          {"wait", draft.flag(kLookFiresOnce) ? kFiresOnce : 0.2F}});
  }
}

}  // namespace bsp_to_glb::game
