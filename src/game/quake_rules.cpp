#include "bsp_to_glb/game/quake_rules.hpp"

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/entity_keys.hpp"
#include "bsp_to_glb/game/render_mode.hpp"

namespace bsp_to_glb::game {
namespace {

/// The classes whose brushes only mark a volume.
constexpr std::string_view kQuakeVolumeClasses =
    "trigger_* func_areaportal func_bomb_target func_buyzone func_escapezone func_friction "
    "func_hostage_rescue func_killbox func_ladder func_monsterclip func_mortar_field "
    "func_tankcontrols func_traincontrols func_vehiclecontrols func_vip_safetyzone env_bubbles "
    "game_zone_player info_hullshape";

/// The classes of brush entities that the game turns by their angles. For the rest, the angles say
/// which way they move, or nothing.
std::string_view turnedBrushClasses(Engine engine) {
  if (engine == Engine::Quake) return "func_train";
  if (engine == Engine::Quake2)
    return "func_wall func_object func_explosive func_rotating func_conveyor turret_* "
           "target_character";
  return "func_door_rotating func_rot_button momentary_rot_button func_rotating func_pendulum "
         "func_train func_guntarget func_tank* func_healthcharger func_recharge button_target "
         "func_pushable func_breakable";
}

/// Whether Quake II keeps it out of the game until it is triggered.
bool waitsForTrigger(const Entity& entity) {
  constexpr std::int32_t kTriggerSpawn = 1;
  constexpr std::int32_t kToggle = 2;
  constexpr std::int32_t kStartsOn = 4;
  // The game clears the flags of skill and mode before a class reads its own.
  constexpr std::int32_t kFlagsOfClass = 0xFF;
  if (entity.isA("func_wall"))
    return entity.hasSpawnFlag(kTriggerSpawn | kToggle) && !entity.hasSpawnFlag(kStartsOn);
  if (entity.isA("func_explosive")) return entity.hasSpawnFlag(kTriggerSpawn);
  return entity.isA("func_object") && entity.hasSpawnFlag(kFlagsOfClass);
}

bool isPassableInGoldSrc(const Entity& entity) {
  if (entity.integer("zhlt_noclip") != 0) return true;
  // On these, `skin` gives contents such as water.
  if (entity.isAnyOf("func_door func_water") && entity.integer("skin") != 0) return true;
  if (entity.isAnyOf("func_door* func_water func_train func_tracktrain func_pendulum"))
    return entity.hasSpawnFlag(8);
  if (entity.isA("func_rotating")) return entity.hasSpawnFlag(64);
  if (entity.isA("func_conveyor")) return entity.hasSpawnFlag(2);
  if (entity.isA("func_rot_button")) return entity.hasSpawnFlag(1);
  return entity.isA("momentary_rot_button") && !entity.hasSpawnFlag(1);
}

}  // namespace

QuakeRules::QuakeRules(const EntityList& entities, Engine engine, BrushShapes shapes)
    : Rules(entities, engine, std::move(shapes)) {
  findStartPlacements();
}

Placement QuakeRules::builtPlacement(const Entity& entity) const {
  Placement placement{
      .origin = glm::clamp(originOf(entity), -limits::kQuakeCoordinate, limits::kQuakeCoordinate)};
  const bool isPoint = !entity.text("origin").empty() && !entity.brushModel() &&
                       !entity.isAnyOf("func_* trigger_* momentary_*");
  if (isPoint || entity.isAnyOf(turnedBrushClasses(engine())))
    placement.angles = quakeAnglesOf(entity, engine());
  // Its yaw is the way in which its pieces fly.
  if (entity.isA("func_breakable")) placement.angles.y = 0;
  return placement;
}

bool QuakeRules::isAbsent(const Entity& entity) const {
  if (entity.isA("func_episodegate")) return true;
  if (entity.isA("func_wall_toggle")) return entity.hasSpawnFlag(1);
  if (engine() == Engine::GoldSrc || entity.isA("worldspawn")) return false;
  constexpr std::int32_t kNotAtNormalSkill = 512;
  return entity.hasSpawnFlag(kNotAtNormalSkill) ||
         (engine() == Engine::Quake2 && waitsForTrigger(entity));
}

bool QuakeRules::isSeen(const Entity& entity) const {
  return !entity.isAnyOf(kQuakeVolumeClasses) && !isAbsent(entity) &&
         quakeRenderingOf(entity).opacity > 0 && entity.integer("zhlt_invisible") == 0;
}

bool QuakeRules::isSolid(const Entity& entity) const {
  // Most brush entities that a mod adds are zones, so this lists the solid ones.
  constexpr std::string_view kSolidClasses =
      "worldspawn func_group func_detail* func_wall* func_door* func_water func_button func_rot* "
      "func_plat* func_train func_track* func_tank* func_breakable func_pushable func_conveyor "
      "func_explosive func_object func_pendulum func_bossgate func_guntarget func_vehicle "
      "func_healthcharger func_recharge button_target momentary_* turret_base turret_breach";
  if (!entity.isAnyOf(kSolidClasses) || entity.isAnyOf(kQuakeVolumeClasses)) return false;
  if (entity.isA("func_detail_illusionary") || isAbsent(entity)) return false;
  return engine() != Engine::GoldSrc || !isPassableInGoldSrc(entity);
}

Vec3 quakeAnglesOf(const Entity& entity, Engine engine) {
  Vec3 angles(0);
  for (const KeyValue& pair : entity.pairs) {
    if (equalsNoCase(pair.key, "angles")) angles = Entity{.pairs = {&pair, 1}}.vector("angles");
    if (!equalsNoCase(pair.key, "angle")) continue;
    const float angle = leadingFloat(pair.value);
    if (engine != Engine::GoldSrc) {
      angles = {0, angle, 0};
    } else if (angle >= 0) {
      angles.y = angle;
    } else {
      angles = {angle == -1 ? -90 : angle == -2 ? 90 : 0, 0, 0};
    }
  }
  return angles;
}

Vec3 quakeDirectionOf(const Entity& entity, Engine engine) {
  const Vec3 angles = quakeAnglesOf(entity, engine);
  if (angles == Vec3(0, -1, 0)) return {0, 0, 1};
  return angles == Vec3(0, -2, 0) ? Vec3(0, 0, -1) : forwardOf(angles);
}

QuakeRendering quakeRenderingOf(const Entity& entity) {
  const std::int32_t belt = entity.isA("func_conveyor") ? conveyorSpeedOf(entity) : 0;
  const RenderMode mode = renderModeOf(entity);
  if (mode == RenderMode::Normal) {
    const float alpha = entity.number("alpha");
    return {.opacity = alpha > 0 ? saturate(alpha) : 1, .conveyorSpeed = belt};
  }
  const float amount = saturate(entity.number("renderamt") / 255);
  if (mode == RenderMode::Solid)
    return {.opacity = amount > 0 ? 1.0F : 0.0F, .conveyorSpeed = belt};
  QuakeRendering rendering{.opacity = amount,
                           .additive = mode == RenderMode::Additive,
                           .lit = false,
                           .conveyorSpeed = belt};
  if (mode == RenderMode::Colour) {
    const Vec3 colour = entity.vector("rendercolor") / 255.0F;
    rendering.flatColour = {toByte(colour.r), toByte(colour.g), toByte(colour.b)};
  }
  return rendering;
}

}  // namespace bsp_to_glb::game
