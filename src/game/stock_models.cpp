#include "bsp_to_glb/game/stock_models.hpp"

#include <fmt/core.h>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::game {
namespace {

/// How a thing comes to rest when the map starts.
enum class Rest : std::uint8_t {
  Stays,
  Flame,   // it stays, at full brightness
  Waits,   // it stays, unseen until it is triggered
  Flies,   // a monster that stays, as do the two whose origin is at their feet
  Walks,   // a monster that drops to the floor, with its origin 24 units above that
  Hovers,  // an item that drops, and keeps its origin above the floor
  Stands,  // an item that drops until its origin is on the floor
  Crate,   // likewise, with the origin at a corner
};

/// The first row that fits an entity counts.
struct StockModel {
  std::string_view classname;
  std::string_view path;
  Rest rest = Rest::Stays;
  /// If not 0, the row fits only an entity with this flag.
  std::int32_t spawnFlag = 0;
  std::uint32_t skin = 0;
  /// For a monster, this counts if no frame has a telling name, as in LibreQuake's models.
  std::uint32_t frame = 0;
  /// For a monster that does not start in its resting pose.
  std::string_view frameName;
};

using enum Rest;

constexpr auto kQuakeModels = std::to_array<StockModel>({
    {"item_health", "maps/b_bh10.bsp", Crate, 1},
    {"item_health", "maps/b_bh100.bsp", Crate, 2},
    {"item_health", "maps/b_bh25.bsp", Crate},
    {"item_shells", "maps/b_shell1.bsp", Crate, 1},
    {"item_shells", "maps/b_shell0.bsp", Crate},
    {"item_spikes", "maps/b_nail1.bsp", Crate, 1},
    {"item_spikes", "maps/b_nail0.bsp", Crate},
    {"item_rockets", "maps/b_rock1.bsp", Crate, 1},
    {"item_rockets", "maps/b_rock0.bsp", Crate},
    {"item_cells", "maps/b_batt1.bsp", Crate, 1},
    {"item_cells", "maps/b_batt0.bsp", Crate},
    {"misc_explobox", "maps/b_explob.bsp", Crate},
    {"misc_explobox2", "maps/b_exbox2.bsp", Crate},
    {"item_armor1", "progs/armor.mdl", Stands},
    {.classname = "item_armor2", .path = "progs/armor.mdl", .rest = Stands, .skin = 1},
    {.classname = "item_armorInv", .path = "progs/armor.mdl", .rest = Stands, .skin = 2},
    {"item_artifact_envirosuit", "progs/suit.mdl", Hovers},
    {"item_artifact_invisibility", "progs/invisibl.mdl", Hovers},
    {"item_artifact_invulnerability", "progs/invulner.mdl", Hovers},
    {"item_artifact_super_damage", "progs/quaddama.mdl", Hovers},
    {"item_key1", "progs/w_s_key.mdl", Hovers},
    {"item_key2", "progs/w_g_key.mdl", Hovers},
    {"item_sigil", "progs/end4.mdl", Hovers, 8},
    {"item_sigil", "progs/end3.mdl", Hovers, 4},
    {"item_sigil", "progs/end2.mdl", Hovers, 2},
    {"item_sigil", "progs/end1.mdl", Hovers},
    {"weapon_supershotgun", "progs/g_shot.mdl", Stands},
    {"weapon_nailgun", "progs/g_nail.mdl", Stands},
    {"weapon_supernailgun", "progs/g_nail2.mdl", Stands},
    {"weapon_grenadelauncher", "progs/g_rock.mdl", Stands},
    {"weapon_rocketlauncher", "progs/g_rock2.mdl", Stands},
    {"weapon_lightning", "progs/g_light.mdl", Stands},
    {"light_torch_small_walltorch", "progs/flame.mdl", Flame},
    {"light_flame_small_yellow", "progs/flame2.mdl", Flame},
    {"light_flame_small_white", "progs/flame2.mdl", Flame},
    {.classname = "light_flame_large_yellow",
     .path = "progs/flame2.mdl",
     .rest = Flame,
     .frame = 1},
    {"light_globe", "progs/s_light.spr", Flame},
    {"misc_teleporttrain", "progs/teleport.mdl"},
    {"monster_army", "progs/soldier.mdl", Walks},
    {"monster_boss", "progs/boss.mdl", Waits},
    {"monster_demon1", "progs/demon.mdl", Walks},
    {.classname = "monster_dog", .path = "progs/dog.mdl", .rest = Walks, .frame = 69},
    {"monster_enforcer", "progs/enforcer.mdl", Walks},
    {.classname = "monster_fish", .path = "progs/fish.mdl", .rest = Flies, .frame = 39},
    {"monster_hell_knight", "progs/hknight.mdl", Walks},
    {"monster_knight", "progs/knight.mdl", Walks},
    {"monster_ogre", "progs/ogre.mdl", Walks},
    {"monster_ogre_marksman", "progs/ogre.mdl", Walks},
    {"monster_oldone", "progs/oldone.mdl"},
    {.classname = "monster_shalrath", .path = "progs/shalrath.mdl", .rest = Walks, .frame = 23},
    {"monster_shambler", "progs/shambler.mdl", Walks},
    {"monster_tarbaby", "progs/tarbaby.mdl", Walks},
    {"monster_wizard", "progs/wizard.mdl", Flies},
    {.classname = "monster_zombie", .path = "progs/zombie.mdl", .spawnFlag = 1, .frame = 192},
    {"monster_zombie", "progs/zombie.mdl", Walks},
});

/// Each path is that of a folder under `models`, which holds `tris.md2`.
constexpr auto kQuake2Models = std::to_array<StockModel>({
    {"ammo_bullets", "items/ammo/bullets/medium", Hovers},
    {"ammo_cells", "items/ammo/cells/medium", Hovers},
    {"ammo_grenades", "items/ammo/grenades/medium", Hovers},
    {"ammo_rockets", "items/ammo/rockets/medium", Hovers},
    {"ammo_shells", "items/ammo/shells/medium", Hovers},
    {"ammo_slugs", "items/ammo/slugs/medium", Hovers},
    {"item_adrenaline", "items/adrenal", Hovers},
    {"item_ancient_head", "items/c_head", Hovers},
    {"item_armor_body", "items/armor/body", Hovers},
    {"item_armor_combat", "items/armor/combat", Hovers},
    {"item_armor_jacket", "items/armor/jacket", Hovers},
    {"item_armor_shard", "items/armor/shard", Hovers},
    {"item_bandolier", "items/band", Hovers},
    {"item_breather", "items/breather", Hovers},
    {"item_enviro", "items/enviro", Hovers},
    {"item_health", "items/healing/medium", Hovers},
    {"item_health_large", "items/healing/large", Hovers},
    {"item_health_mega", "items/mega_h", Hovers},
    {"item_health_small", "items/healing/stimpack", Hovers},
    {"item_invulnerability", "items/invulner", Hovers},
    {"item_pack", "items/pack", Hovers},
    {"item_power_screen", "items/armor/screen", Hovers},
    {"item_power_shield", "items/armor/shield", Hovers},
    {"item_quad", "items/quaddama", Hovers},
    {"item_silencer", "items/silencer", Hovers},
    {"key_airstrike_target", "items/keys/target", Hovers},
    {"key_blue_key", "items/keys/key", Hovers},
    {"key_commander_head", "monsters/commandr/head", Hovers},
    {"key_data_cd", "items/keys/data_cd", Hovers},
    {"key_data_spinner", "items/keys/spinner", Hovers},
    {"key_pass", "items/keys/pass", Hovers},
    {"key_power_cube", "items/keys/power", Hovers},
    {"key_pyramid", "items/keys/pyramid", Hovers},
    {"key_red_key", "items/keys/red_key", Hovers},
    {"weapon_bfg", "weapons/g_bfg", Hovers},
    {"weapon_chaingun", "weapons/g_chain", Hovers},
    {"weapon_grenadelauncher", "weapons/g_launch", Hovers},
    {"weapon_hyperblaster", "weapons/g_hyperb", Hovers},
    {"weapon_machinegun", "weapons/g_machn", Hovers},
    {"weapon_railgun", "weapons/g_rail", Hovers},
    {"weapon_rocketlauncher", "weapons/g_rocket", Hovers},
    {"weapon_shotgun", "weapons/g_shotg", Hovers},
    {"weapon_supershotgun", "weapons/g_shotg2", Hovers},
    {"light_mine1", "objects/minelite/light1"},
    {"light_mine2", "objects/minelite/light2"},
    {"misc_banner", "objects/banner"},
    {"misc_bigviper", "ships/bigviper"},
    {"misc_blackhole", "objects/black"},
    {.classname = "misc_deadsoldier", .path = "deadbods/dude", .spawnFlag = 2, .frame = 1},
    {.classname = "misc_deadsoldier", .path = "deadbods/dude", .spawnFlag = 4, .frame = 2},
    {.classname = "misc_deadsoldier", .path = "deadbods/dude", .spawnFlag = 8, .frame = 3},
    {.classname = "misc_deadsoldier", .path = "deadbods/dude", .spawnFlag = 16, .frame = 4},
    {.classname = "misc_deadsoldier", .path = "deadbods/dude", .spawnFlag = 32, .frame = 5},
    {"misc_deadsoldier", "deadbods/dude"},
    {.classname = "misc_easterchick", .path = "monsters/bitch", .frame = 208},
    {.classname = "misc_easterchick2", .path = "monsters/bitch", .frame = 248},
    {.classname = "misc_eastertank", .path = "monsters/tank", .frame = 254},
    {"misc_explobox", "objects/barrels", Stands},
    {.classname = "misc_insane", .path = "monsters/insane", .spawnFlag = 8, .frameName = "cross"},
    {"misc_insane", "monsters/insane", Walks},
    {"misc_satellite_dish", "objects/satellite"},
    {"misc_strogg_ship", "ships/strogg1", Waits},
    {.classname = "misc_teleporter", .path = "objects/dmspot", .skin = 1},
    {"misc_teleporter_dest", "objects/dmspot"},
    {"misc_viper", "ships/viper", Waits},
    {"misc_viper_bomb", "objects/bomb", Waits},
    {"monster_berserk", "monsters/berserk", Walks},
    {"monster_boss2", "monsters/boss2", Flies},
    {.classname = "monster_boss3_stand", .path = "monsters/boss3/rider", .frameName = "stand201"},
    {"monster_brain", "monsters/brain", Walks},
    {"monster_chick", "monsters/bitch", Walks},
    {"monster_commander_body", "monsters/commandr", Stands},
    {"monster_flipper", "monsters/flipper", Flies},
    {"monster_floater", "monsters/float", Flies},
    {"monster_flyer", "monsters/flyer", Flies},
    {"monster_gladiator", "monsters/gladiatr", Walks},
    {"monster_gunner", "monsters/gunner", Walks},
    {"monster_hover", "monsters/hover", Flies},
    {"monster_infantry", "monsters/infantry", Walks},
    {"monster_jorg", "monsters/boss3/jorg", Flies},
    {"monster_medic", "monsters/medic", Walks},
    {"monster_mutant", "monsters/mutant", Walks},
    {"monster_parasite", "monsters/parasite", Walks},
    {.classname = "monster_soldier", .path = "monsters/soldier", .rest = Walks, .skin = 2},
    {"monster_soldier_light", "monsters/soldier", Walks},
    {.classname = "monster_soldier_ss", .path = "monsters/soldier", .rest = Walks, .skin = 4},
    {"monster_supertank", "monsters/boss1", Flies},
    {"monster_tank", "monsters/tank", Walks},
    {.classname = "monster_tank_commander", .path = "monsters/tank", .rest = Walks, .skin = 2},
});

std::optional<Box> fallingBoxOf(Rest rest, Engine engine) {
  const auto around = [](float below) {
    return Box{.min = {-16, -16, -below}, .max = {16, 16, 32}};
  };
  if (rest == Walks) return around(24);
  if (rest == Hovers) return around(engine == Engine::Quake2 ? 15 : 24);
  if (rest == Stands) return around(0);
  if (rest == Crate) return Box{.min = Vec3(0), .max = Vec3(32)};
  return std::nullopt;
}

/// Quake's keys take their look from the world's `worldtype`.
void chooseKeyModel(std::string& path, const Entity& world) {
  constexpr std::string_view kMedieval = "progs/w_";
  const std::int32_t type = world.integer("worldtype");
  if (path.starts_with(kMedieval) && (type == 1 || type == 2))
    path.replace(0, kMedieval.size(), type == 1 ? "progs/m_" : "progs/b_");
}

}  // namespace

std::optional<EntityModel> stockModelOf(const Entity& entity, const EntityIndex& entities) {
  const Engine engine = entities.engine();
  if (engine != Engine::Quake && engine != Engine::Quake2) return std::nullopt;
  const std::span<const StockModel> table =
      engine == Engine::Quake ? std::span<const StockModel>(kQuakeModels) : kQuake2Models;
  const std::string_view classname = entity.classname();
  const auto row = std::find_if(table.begin(), table.end(), [&](const StockModel& each) {
    return equalsNoCase(classname, each.classname) &&
           (each.spawnFlag == 0 || entity.hasSpawnFlag(each.spawnFlag));
  });
  if (row == table.end()) return std::nullopt;

  // Not every monster has frames in which it stands.
  constexpr std::string_view kRestingFrames = "stand hover swim walk";
  const bool isMonster = row->rest == Walks || row->rest == Flies;
  EntityModel model{.path = std::string(row->path),
                    .choice = {.skin = row->skin,
                               .frame = row->frame,
                               .frameNames = isMonster ? kRestingFrames : row->frameName},
                    .fullbright = row->rest == Flame,
                    .waits = row->rest == Waits,
                    .fallsWith = fallingBoxOf(row->rest, engine)};
  if (engine == Engine::Quake) {
    chooseKeyModel(model.path, entities.all()[0]);
    return model;
  }
  constexpr std::int32_t kItemWaits = 1;
  constexpr std::int32_t kMonsterWaits = 2;
  model.path = fmt::format("models/{}/tris.md2", row->path);
  model.waits |= isMonster ? entity.hasSpawnFlag(kMonsterWaits)
                           : row->rest == Hovers && entity.hasSpawnFlag(kItemWaits);
  return model;
}

}  // namespace bsp_to_glb::game
