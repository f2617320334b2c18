#pragma once

#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/game/start_inputs.hpp"
#include "bsp_to_glb/level/environment.hpp"

// A map's fog and exposure, as they are when it starts.
namespace bsp_to_glb::game {

std::optional<level::Fog> findFog(const Rules& rules, const StartInputs& inputs);
std::optional<level::Fog> findSkyboxFog(const Rules& rules);
level::AutoExposure findAutoExposure(const Rules& rules, const StartInputs& inputs);

/// Whether an entity is on, once the inputs that the map sends as it starts have arrived. The names
/// of the inputs are separated by spaces.
bool startsOn(const Entity& entity, bool byItsKeys, const StartInputs& inputs,
              std::string_view onInputs, std::string_view offInputs);

}  // namespace bsp_to_glb::game
