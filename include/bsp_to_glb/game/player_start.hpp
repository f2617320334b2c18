#pragma once

#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::game {

/// The first entity of the likeliest class of player start, at eye height above its origin.
std::optional<level::Viewpoint> findPlayerStart(const EntityList& entities, float eyeHeight);

}  // namespace bsp_to_glb::game
