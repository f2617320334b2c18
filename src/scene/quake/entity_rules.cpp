#include "bsp_to_glb/scene/quake/entity_rules.hpp"

#include <algorithm>

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/scene/framing.hpp"

namespace bsp_to_glb::scene {
namespace {

constexpr std::array<std::string_view, 16> kVolumeClasses{
    "func_areaportal",      "func_bomb_target",    "func_buyzone",      "func_escapezone",
    "func_friction",        "func_hostage_rescue", "func_killbox",      "func_ladder",
    "func_monsterclip",     "func_mortar_field",   "func_tankcontrols", "func_traincontrols",
    "func_vehiclecontrols", "func_vip_safetyzone", "env_bubbles",       "game_zone_player"};

/// GoldSrc's `rendermode`.
constexpr std::int32_t kRenderNormal = 0;
constexpr std::int32_t kRenderSolid = 4;
constexpr std::int32_t kRenderAdditive = 5;

constexpr float kFarthest = 1e7F;

bool startsHidden(const Entity& entity, quake::Family family) {
  const std::int32_t flags = entity.integer("spawnflags");
  if (quakeRenderingOf(entity).opacity == 0 || entity.isA("func_episodegate")) return true;
  if (entity.isA("func_wall_toggle")) return (flags & 1) != 0;
  if (family == quake::Family::GoldSrc) return false;
  constexpr std::int32_t kInNoSkillLevel = 0x700;  // so only in deathmatch
  constexpr std::int32_t kTriggerSpawn = 1;
  constexpr std::int32_t kStartOn = 4;
  return (flags & kInNoSkillLevel) == kInNoSkillLevel ||
         (family == quake::Family::Quake2 && entity.isA("func_wall") &&
          (flags & (kTriggerSpawn | kStartOn)) == kTriggerSpawn);
}

}  // namespace

bool isQuakeVolume(const Entity& entity) {
  return startsWithNoCase(entity.classname(), "trigger_") ||
         std::any_of(kVolumeClasses.begin(), kVolumeClasses.end(),
                     [&](std::string_view name) { return entity.isA(name); });
}

Part quakeEntityPart(const EntityList& entities, std::size_t index, quake::Family family) {
  const Entity& entity = entities[index];
  Part part{std::string(entity.text("targetname")), Role::Entities,
            isQuakeVolume(entity) || startsHidden(entity, family)};
  if (part.name.empty()) part.name = fmt::format("{}_{}", entity.classname(), index);
  part.transform.origin = glm::clamp(entity.vector("origin"), -kFarthest, kFarthest);
  // The angles of a brush entity say which way it moves.
  const bool isPoint = !entity.text("origin").empty() && !entity.brushModel() &&
                       !startsWithNoCase(entity.classname(), "func_");
  if (isPoint) {
    const Vec3 angles = entity.vector("angles", {0, entity.number("angle"), 0});
    part.transform = Transform::fromAngles(part.transform.origin, angles);
  }
  part.source = {.entityIndex = index, .entity = &entity};
  return part;
}

QuakeRendering quakeRenderingOf(const Entity& entity) {
  const std::int32_t mode = entity.integer("rendermode");
  if (mode == kRenderNormal) {
    const float alpha = entity.number("alpha");
    return {alpha > 0 ? saturate(alpha) : 1};
  }
  const float amount = saturate(entity.number("renderamt") / 255);
  return {mode == kRenderSolid && amount > 0 ? 1 : amount, mode == kRenderAdditive};
}

std::optional<Viewpoint> findQuakeStart(const EntityList& entities, quake::Family family) {
  return findPlayerStart(entities, family == quake::Family::GoldSrc ? 28 : 22);
}

}  // namespace bsp_to_glb::scene
