#pragma once

#include "bsp_to_glb/game/entity_index.hpp"
#include "bsp_to_glb/level/light.hpp"

namespace bsp_to_glb::importers::source {

/// The lights that the compiler would make of the `light*` entities.
std::vector<level::Light> findHammerLights(const game::EntityIndex& entities);

}  // namespace bsp_to_glb::importers::source
