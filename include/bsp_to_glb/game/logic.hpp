#pragma once

#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::game {

/// Resolves the keys, spawnflags and defaults of each entity that takes part in the running game.
/// The nodes of `level` must be there, for the sizes of their models.
level::Logic describeLogic(const Rules& rules, const level::Level& level, std::int32_t bspVersion);

/// For each entity, the parameters in lower case of the inputs with these names that any connection
/// sends it. Spaces separate the names.
std::map<const Entity*, std::set<std::string>> findSentParameters(const EntityIndex& entities,
                                                                  std::string_view inputs);

}  // namespace bsp_to_glb::game
