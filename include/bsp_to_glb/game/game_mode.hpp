#pragma once

#include <string_view>

#include "bsp_to_glb/game/entity_index.hpp"

namespace bsp_to_glb::game {

/// Such as "Capture the flag", by the prefix of the map's name or else by its entities. Empty if
/// neither tells.
std::string_view guessGameMode(std::string_view mapName, const EntityList& entities);

}  // namespace bsp_to_glb::game
