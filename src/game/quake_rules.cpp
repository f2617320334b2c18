#include "bsp_to_glb/game/quake_rules.hpp"

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/render_mode.hpp"

namespace bsp_to_glb::game {
namespace {

constexpr std::array<std::string_view, 16> kQuakeVolumeClasses{
    "func_areaportal",      "func_bomb_target",    "func_buyzone",      "func_escapezone",
    "func_friction",        "func_hostage_rescue", "func_killbox",      "func_ladder",
    "func_monsterclip",     "func_mortar_field",   "func_tankcontrols", "func_traincontrols",
    "func_vehiclecontrols", "func_vip_safetyzone", "env_bubbles",       "game_zone_player"};

/// Whether the game never draws the entity's brushes, as for a trigger.
bool isQuakeVolume(const Entity& entity) {
  return startsWithNoCase(entity.classname(), "trigger_") ||
         std::any_of(kQuakeVolumeClasses.begin(), kQuakeVolumeClasses.end(),
                     [&](std::string_view name) { return entity.isA(name); });
}

bool startsHidden(const Entity& entity, Engine engine) {
  const std::int32_t flags = entity.integer("spawnflags");
  if (quakeRenderingOf(entity).opacity == 0 || entity.isA("func_episodegate")) return true;
  if (entity.isA("func_wall_toggle")) return (flags & 1) != 0;
  if (engine == Engine::GoldSrc) return false;

  constexpr std::int32_t kInNoSkillLevel = 0x700;  // so only in deathmatch
  constexpr std::int32_t kTriggerSpawn = 1;
  constexpr std::int32_t kStartOn = 4;
  return (flags & kInNoSkillLevel) == kInNoSkillLevel ||
         (engine == Engine::Quake2 && entity.isA("func_wall") &&
          (flags & (kTriggerSpawn | kStartOn)) == kTriggerSpawn);
}

}  // namespace

Placement QuakeRules::placement(const Entity& entity) const {
  Placement placement{.origin = glm::clamp(entity.vector("origin"), -limits::kQuakeCoordinate,
                                           limits::kQuakeCoordinate)};
  // The angles of a brush entity say which way it moves.
  const bool isPoint = !entity.text("origin").empty() && !entity.brushModel() &&
                       !startsWithNoCase(entity.classname(), "func_");
  if (isPoint) placement.angles = entity.vector("angles", {0, entity.number("angle"), 0});
  return placement;
}

bool QuakeRules::isSeen(const Entity& entity) const {
  return !isQuakeVolume(entity) && !startsHidden(entity, entities().engine());
}

QuakeRendering quakeRenderingOf(const Entity& entity) {
  const RenderMode mode = renderModeOf(entity);
  if (mode == RenderMode::Normal) {
    const float alpha = entity.number("alpha");
    return {.opacity = alpha > 0 ? saturate(alpha) : 1};
  }
  const float amount = saturate(entity.number("renderamt") / 255);
  return {.opacity = mode == RenderMode::Solid && amount > 0 ? 1 : amount,
          .additive = mode == RenderMode::Additive};
}

}  // namespace bsp_to_glb::game
