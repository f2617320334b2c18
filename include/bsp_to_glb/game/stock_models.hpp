#pragma once

#include "bsp_to_glb/game/entity_model.hpp"

namespace bsp_to_glb::game {

/// The model that Quake or Quake II gives an item, a torch or a monster. Their maps name only the
/// class, and the game's code has the rest.
std::optional<EntityModel> stockModelOf(const Entity& entity, const EntityIndex& entities);

}  // namespace bsp_to_glb::game
