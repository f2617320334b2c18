#pragma once

#include <optional>
#include <string>

#include "bsp_to_glb/formats/entities/entities.hpp"

namespace bsp_to_glb::game {

struct LikelyGame {
  std::string name;
  /// What points to it, such as "its item_teamflag entity".
  std::string evidence;
};

/// The game that a Source map was made for, going by entity classes that only that game and its
/// mods have. Nothing if the map has none of them.
std::optional<LikelyGame> guessSourceGame(const EntityList& entities, std::int32_t bspVersion);

}  // namespace bsp_to_glb::game
