#pragma once

#include <vector>

#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::game {

/// Lower is likelier to be where players really start: team games keep an info_player_start only
/// for the editor. Nothing if it is no start.
std::optional<int> rankAsStart(const Entity& entity);

/// The first entity of the likeliest class of player start, at eye height above its origin.
std::optional<level::Viewpoint> findPlayerStart(const EntityList& entities, float eyeHeight);

/// The map's own cameras, and then the first start of each team.
std::vector<level::Viewpoint> findViewpoints(const Rules& rules);

}  // namespace bsp_to_glb::game
