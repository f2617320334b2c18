#include "bsp_to_glb/game/likely_game.hpp"

#include <array>

#include <fmt/core.h>

namespace bsp_to_glb::game {
namespace {

struct GameSign {
  std::string_view game;
  std::string_view classes;
  /// Tells a game from the earlier one whose classes it took over.
  std::int32_t leastBspVersion = 0;
};

constexpr std::string_view kCounterStrikeClasses =
    "info_player_terrorist info_player_counterterrorist func_buyzone func_bomb_target";
constexpr std::string_view kLeft4DeadClasses =
    "info_director info_survivor_position info_survivor_rescue prop_door_rotating_checkpoint";

/// The first that fits counts, so games come before those that they build on.
constexpr std::array kGameSigns{
    GameSign{.game = "Momentum Mod", .classes = "trigger_momentum_*"},
    GameSign{.game = "Neotokyo", .classes = "neo_* info_player_attacker info_player_defender"},
    GameSign{.game = "Team Fortress 2",
             .classes = "tf_* item_teamflag func_respawnroom func_regenerate team_control_point "
                        "item_ammopack_* item_healthkit_*"},
    GameSign{.game = "Left 4 Dead 2", .classes = kLeft4DeadClasses, .leastBspVersion = 21},
    GameSign{.game = "Left 4 Dead", .classes = kLeft4DeadClasses},
    GameSign{.game = "Counter-Strike: Global Offensive",
             .classes = kCounterStrikeClasses,
             .leastBspVersion = 21},
    GameSign{.game = "Counter-Strike: Source", .classes = kCounterStrikeClasses},
    GameSign{.game = "Day of Defeat: Source",
             .classes = "dod_* info_player_allies info_player_axis"},
    GameSign{.game = "Alien Swarm", .classes = "asw_*"},
    GameSign{
        .game = "Portal 2",
        .classes = "prop_weighted_cube prop_testchamber_door prop_floor_button info_coop_spawn"},
    GameSign{.game = "Portal", .classes = "prop_portal weapon_portalgun trigger_portal_cleanser"},
    GameSign{.game = "Half-Life 2: Deathmatch", .classes = "info_player_combine info_player_rebel"},
    GameSign{.game = "Half-Life 2",
             .classes =
                 "npc_combine_s npc_metropolice npc_citizen npc_alyx item_suit prop_vehicle_jeep "
                 "prop_vehicle_airboat"},
};

}  // namespace

std::optional<LikelyGame> guessSourceGame(const EntityList& entities, std::int32_t bspVersion) {
  for (const GameSign& sign : kGameSigns) {
    // An editor's file has no version, and is taken for the earlier game.
    if (bspVersion < sign.leastBspVersion) continue;
    for (const Entity& entity : entities) {
      if (!entity.isAnyOf(sign.classes)) continue;
      return LikelyGame{.name = std::string(sign.game),
                        .evidence = fmt::format("its {} entity", entity.classname())};
    }
  }
  return std::nullopt;
}

}  // namespace bsp_to_glb::game
