#include "bsp_to_glb/game/source_rules.hpp"

#include <set>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/entity_keys.hpp"
#include "bsp_to_glb/game/render_mode.hpp"

namespace bsp_to_glb::game {
namespace {

/// The classes that only mark a volume or a point, whatever their texture or model.
constexpr std::string_view kSourceVolumeClasses =
    "trigger_* func_occluder func_areaportal* func_clip_vphysics func_vehicleclip func_ladder* "
    "func_simpleladder func_useableladder func_precipitation* func_dustmotes func_dustcloud "
    "func_smokevolume func_viscluster func_nav_* func_buyzone func_bomb_target func_hostage_rescue "
    "func_no_defuse func_regenerate func_respawnroom func_nobuild func_nogrenades func_capturezone "
    "func_noportal_volume func_portal_bumper func_portal_detector func_playerinfected_clip "
    "func_block_charge func_ragdoll_fader func_tfbot_hint func_croc func_upgradestation "
    "func_flagdetectionzone func_traincontrols func_tankcontrols func_friction func_changeclass "
    "func_combine_ball_spawner func_proprrespawnzone func_achievement func_flag_alert "
    "func_passtime_* func_powerupvolume func_respawnflag func_suggested_build fog_volume "
    "color_correction_volume env_bubbles env_embers env_player_blocker dod_capture_area "
    "npc_bullseye npc_enemyfinder npc_launcher npc_spotlight npc_vehicledriver npc_heli_*";

/// `func_brush` and the classes that derive from it.
constexpr std::string_view kToggledBrushClasses = "func_brush func_monitor func_reflective_glass";

/// Editors offer `StartDisabled` on some of these, and none of them hides for it.
constexpr std::string_view kShownWhileDisabled =
    "func_door* func_water* func_button func_rot* func_train func_track* func_tank* func_plat* "
    "func_breakable* func_illusionary func_physbox* func_wall* func_movelinear func_conveyor "
    "func_lod momentary_* prop_physics* npc_*";

constexpr std::string_view kUnturnedClasses =
    "worldspawn func_wall func_wall_toggle func_conveyor func_illusionary func_vehicleclip "
    "func_plat func_platrot func_trackchange func_trackautochange func_breakable "
    "func_breakable_surf";

bool isSwitchedOff(const Entity& entity) {
  const RenderMode mode = renderModeOf(entity);
  if (mode == RenderMode::None || mode == RenderMode::Environmental) return true;
  if (tintOf(entity).colour[3] == 0 || (entity.integer("effects") & kEffectNoDraw) != 0)
    return true;
  if (entity.integer("StartDisabled") != 0 && !entity.isAnyOf(kShownWhileDisabled)) return true;
  // The states from 1 to 3 wait, unseen, for a player or an input.
  const std::int32_t sleep = entity.integer("sleepstate");
  return (sleep >= 1 && sleep <= 3) || (entity.isA("func_wall_toggle") && entity.hasSpawnFlag(1)) ||
         (entity.isA("team_control_point") && entity.hasSpawnFlag(2));
}

bool isNpcTemplate(const Entity& entity) {
  constexpr std::int32_t kTemplate = 2048;
  return entity.isAnyOf("npc_* monster_* generic_actor cycler_actor") &&
         entity.hasSpawnFlag(kTemplate);
}

bool startsWithoutCollision(const Entity& prop) {
  return prop.isAnyOf("prop_dynamic* dynamic_prop") && prop.hasSpawnFlag(256);
}

bool isPassableInSource(const Entity& entity) {
  if (entity.isAnyOf(kToggledBrushClasses)) {
    const int solidity = entity.integer("solidity");  // 0: while enabled, 1: never, 2: always
    return solidity == 1 || (solidity != 2 && entity.integer("StartDisabled") != 0);
  }
  if (entity.isAnyOf("func_door func_door_rotating")) return entity.hasSpawnFlag(4 | 8);
  if (entity.isAnyOf("func_movelinear momentary_door func_train func_tracktrain func_tanktrain"))
    return entity.hasSpawnFlag(8);
  if (entity.isAnyOf("func_wall_toggle func_rot_button momentary_rot_button"))
    return entity.hasSpawnFlag(1);
  if (entity.isA("func_conveyor")) return entity.hasSpawnFlag(2);
  if (entity.isA("func_rotating")) return entity.hasSpawnFlag(64);
  if (entity.isAnyOf("func_tank*")) return entity.hasSpawnFlag(32768);
  if (entity.isAnyOf("func_physbox*"))
    return entity.hasSpawnFlag(16384) || entity.integer("notsolid") != 0;
  // The key's name says the opposite of what it does.
  if (entity.isA("func_lod")) return entity.integer("solid") != 0;
  return entity.isA("func_detail_illusionary");
}

/// From `angles` and the older `angle`, in the order of the keys.
Vec3 sourceAngles(const Entity& entity) {
  Vec3 angles(0);
  for (const KeyValue& pair : entity.pairs) {
    if (equalsNoCase(pair.key, "angles")) angles = Entity{.pairs = {&pair, 1}}.vector("angles");
    if (!equalsNoCase(pair.key, "angle")) continue;
    const float angle = leadingFloat(pair.value);
    if (angle >= 0) {
      angles.y = angle;
    } else {
      angles = {std::trunc(angle) == -1 ? -90 : 90, 0, 0};
    }
  }
  return angles;
}

Vec3 modelScaleOf(const Entity& entity) {
  Vec3 scale(entity.number("modelscale", entity.number("uniformscale", 1)));
  // Strata scales each axis.
  if (entity.isA("prop_static") && words(entity.text("scale")).size() == 3)
    scale *= entity.vector("scale");
  const bool isUsable =
      glm::all(glm::greaterThan(scale, Vec3(1e-4F))) && glm::all(glm::lessThan(scale, Vec3(1e4F)));
  return isUsable ? scale : Vec3(1);
}

/// What follows a wildcard means nothing, and would let one pattern be searched many times.
std::string searchPatternOf(std::string_view name) {
  const std::size_t star = name.find('*');
  return toLower(star == std::string_view::npos ? name : name.substr(0, star + 1));
}

/// The names of the entities that templates take out of the map.
std::set<std::string> findTemplateMembers(const EntityList& entities) {
  constexpr std::int32_t kKeepsOriginals = 1;
  std::set<std::string> names;
  for (const Entity& entity : entities) {
    if (!entity.isA("point_template") || entity.hasSpawnFlag(kKeepsOriginals)) continue;
    for (const KeyValue& pair : entity.pairs) {
      if (startsWithNoCase(pair.key, "template")) names.insert(searchPatternOf(pair.value));
    }
  }
  return names;
}

/// The names of the covers that fade in with distance. Drawn plainly, they would block openings.
std::set<std::string> findWindowCovers(const EntityList& entities) {
  std::set<std::string> names;
  for (const Entity& entity : entities) {
    if (entity.isA("func_areaportalwindow")) names.insert(searchPatternOf(entity.text("target")));
  }
  return names;
}

}  // namespace

SourceRules::SourceRules(const EntityList& entities, BrushShapes shapes)
    : Rules(entities, Engine::Source, std::move(shapes)), presence_(entities.size()) {
  const auto mark = [&](const std::set<std::string>& names, Presence presence) {
    for (const std::string& name : names) {
      for (const Entity* entity : this->entities().matching(name))
        presence_[entities.indexOf(*entity)] = presence;
    }
  };
  mark(findWindowCovers(entities), Presence::Covered);
  mark(findTemplateMembers(entities), Presence::Template);
  findStartPlacements();
}

Placement SourceRules::builtPlacement(const Entity& entity) const {
  constexpr std::int32_t kBreakablePushable = 128;
  Placement placement{.origin = originOf(entity)};
  const bool isUnturned = entity.isAnyOf(kUnturnedClasses) ||
                          (entity.isA("func_pushable") && entity.hasSpawnFlag(kBreakablePushable));
  if (!isUnturned) placement.angles = sourceAngles(entity);
  if (!drawnModel(entity).empty()) placement.scale = modelScaleOf(entity);
  return placement;
}

bool SourceRules::isSeen(const Entity& entity) const {
  return entity.isA("worldspawn") || (isPresent(entity) && isSeenOnceSpawned(entity));
}

bool SourceRules::isSeenOnceSpawned(const Entity& entity) const {
  return presence_[entities().indexOf(entity)] != Presence::Covered &&
         !entity.isAnyOf(kSourceVolumeClasses) && !isSwitchedOff(entity) &&
         !isNpcTemplate(entity) &&
         !isForOtherQuality({entity.integer("mincpulevel"), entity.integer("maxcpulevel"),
                             entity.integer("mingpulevel"), entity.integer("maxgpulevel")});
}

bool SourceRules::isPresent(const Entity& entity) const {
  return presence_[entities().indexOf(entity)] != Presence::Template && !isNpcTemplate(entity);
}

PropSolidity solidityOfModel(const Rules& rules, const Entity& entity) {
  return rules.isPresent(entity) && !startsWithoutCollision(entity) ? shapeOfModel(entity)
                                                                    : PropSolidity::None;
}

PropSolidity shapeOfModel(const Entity& entity) {
  constexpr std::int32_t kDebris = 4;
  if (entity.isAnyOf("prop_physics*"))
    return entity.hasSpawnFlag(kDebris) ? PropSolidity::None : PropSolidity::Physics;
  if (entity.isAnyOf("prop_door_rotating* prop_vehicle* prop_car_*")) return PropSolidity::Physics;
  if (!entity.isAnyOf("prop_dynamic* dynamic_prop prop_static")) return PropSolidity::None;
  return static_cast<PropSolidity>(entity.integer("solid"));
}

bool SourceRules::isSolid(const Entity& entity) const {
  return isPresent(entity) && isSolidOnceSpawned(entity) && drawnModel(entity).empty();
}

bool SourceRules::isSolidOnceSpawned(const Entity& entity) const {
  if (!drawnModel(entity).empty())
    return shapeOfModel(entity) != PropSolidity::None && !startsWithoutCollision(entity);
  // Most brush entities that a mod adds are zones, so this lists the solid ones.
  constexpr std::string_view kSolidClasses =
      "worldspawn func_detail* func_wall* func_door* func_button func_rot* func_plat* func_train "
      "func_track* func_tank* func_breakable* func_physbox* func_pushable func_movelinear "
      "func_conveyor func_lod func_guntarget func_recharge func_healthcharger func_weight_button "
      "func_elevator momentary_*";
  return (entity.isAnyOf(kSolidClasses) || entity.isAnyOf(kToggledBrushClasses)) &&
         !entity.isAnyOf(kSourceVolumeClasses) && !entity.isA("func_detail_blocker") &&
         !isPassableInSource(entity);
}

bool isForOtherQuality(const std::array<std::int32_t, 4>& levels) {
  const auto excludes = [](std::int32_t least, std::int32_t most, std::int32_t highest) {
    return least > highest || (most > 0 && most < highest);
  };
  constexpr std::int32_t kHighestCpu = 3;
  constexpr std::int32_t kHighestGpu = 4;
  return excludes(levels[0], levels[1], kHighestCpu) || excludes(levels[2], levels[3], kHighestGpu);
}

const Entity* findSkyCamera(const EntityList& entities) {
  const Entity* last = nullptr;
  for (const Entity& entity : entities) {
    if (entity.isA("sky_camera")) last = &entity;
  }
  return last;
}

Transform skyboxTransformOf(const Entity& camera) {
  const Vec3 angles = camera.integer("use_angles") != 0 ? camera.vector("angles") : Vec3(0);
  const float scale = std::clamp(camera.number("scale", 16), 1.0F, 4096.0F);
  // The skybox is seen as from a camera with those angles, so it turns the other way.
  return Transform::fromAngles(Vec3(0), Vec3(0), Vec3(scale)) *
         Transform::fromAngles(camera.vector("origin"), angles).rigidInverse();
}

level::Tint tintOf(const Entity& entity) {
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(std::clamp(value, 0.0F, 255.0F));
  };
  const RenderMode mode = renderModeOf(entity);
  Vec3 colour = entity.vector("rendercolor", Vec3(255));
  // Black was the default of old editors, from before a colour had any effect on brushes.
  if (colour == Vec3(0) && drawnModel(entity).empty()) colour = Vec3(255);
  const float alpha = mode == RenderMode::Normal ? 255 : entity.number("renderamt", 255);
  return {.colour = {byte(colour.r), byte(colour.g), byte(colour.b), byte(alpha)},
          .additive = mode == RenderMode::Additive,
          .conveyorSpeed = entity.isA("func_conveyor") ? conveyorSpeedOf(entity) : 0};
}

std::string_view drawnModel(const Entity& entity) {
  const std::string_view model = trim(entity.text("model"));
  if (!endsWithNoCase(model, ".mdl")) return {};
  // These name a model for the editor to show, or for something that they spawn.
  return entity.isAnyOf("info_* point_* env_* logic_* light* game_*") ? "" : model;
}

}  // namespace bsp_to_glb::game
