#include "bsp_to_glb/game/game_mode.hpp"

#include <algorithm>
#include <array>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::game {
namespace {

struct GameMode {
  std::string_view title;
  std::string_view mapNames;
  std::string_view classes;
};

/// Where a map has the entities of several, the first counts.
constexpr std::array<GameMode, 28> kGameModes{{
    {"Payload", "pl_*", "team_train_watcher"},
    {"Payload race", "plr_*", ""},
    {"King of the hill", "koth_*", "tf_logic_koth"},
    {"Arena", "arena_*", "tf_logic_arena"},
    {"Mann vs. Machine", "mvm_*", "tf_logic_mann_vs_machine"},
    {"Player destruction", "pd_*", "tf_logic_player_destruction"},
    {"Capture the flag", "ctf_*", "item_teamflag item_flag_team*"},
    {"Control points", "cp_* tc_* dod_*", "team_control_point dod_control_point"},
    {"Domination", "dom_*", ""},
    {"Bomb defusal", "de_*", "func_bomb_target"},
    {"Hostage rescue", "cs_*", "hostage_entity info_hostage_spawn"},
    {"Escort", "vip_* as_*", "func_vip_safetyzone"},
    {"Surf", "surf_*", ""},
    {"Climbing", "kz_* xc_*", ""},
    {"Bunny hop", "bhop_*", ""},
    {"Jump", "jump_* rj_*", ""},
    {"Deathrun", "deathrun_* dr_*", ""},
    {"Zombies", "ze_* zm_* zs_* zf_*", ""},
    {"Trouble in Terrorist Town", "ttt_*", ""},
    {"Jailbreak", "jb_* ba_* jail_*", ""},
    {"Minigames", "mg_*", ""},
    {"Aim", "aim_* awp_* fy_*", ""},
    {"Gun game", "gg_* ar_*", ""},
    {"Sandbox", "gm_*", ""},
    {"Role play", "rp_*", ""},
    {"Trade", "trade_*", ""},
    {"Campaign", "sp_*", "trigger_changelevel target_changelevel info_changelevel"},
    {"Deathmatch", "dm_*", "info_player_deathmatch"},
}};

}  // namespace

std::string_view guessGameMode(std::string_view mapName, const EntityList& entities) {
  for (const GameMode& mode : kGameModes) {
    if (matchesAnyOf(mapName, mode.mapNames)) return mode.title;
  }
  for (const GameMode& mode : kGameModes) {
    const auto isSign = [&](const Entity& entity) { return entity.isAnyOf(mode.classes); };
    if (!mode.classes.empty() && std::any_of(entities.begin(), entities.end(), isSign))
      return mode.title;
  }
  return {};
}

}  // namespace bsp_to_glb::game
