#pragma once

#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/game/start_inputs.hpp"
#include "bsp_to_glb/level/environment.hpp"

namespace bsp_to_glb::game {

/// The share of a segment that lies before the first wall.
using WallTrace = std::function<float(const Vec3& from, const Vec3& to)>;

/// Adds a Source map's sprites, glows, beams, spotlights and sun. They name their materials, and
/// have none yet. The size of an `env_sprite` is still to be multiplied by that of its texture.
void addEffects(level::Environment& environment, const Rules& rules, const StartInputs& inputs,
                const WallTrace& trace);

/// Whether the entity's sprite is as large as its texture, and so cannot be drawn without it.
bool isSizedByTexture(const Entity& entity);

}  // namespace bsp_to_glb::game
