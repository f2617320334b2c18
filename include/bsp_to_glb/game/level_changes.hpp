#pragma once

#include <string>
#include <vector>

#include "bsp_to_glb/formats/entities/entities.hpp"

namespace bsp_to_glb::game {

/// The map that the `map` key of Quake II's `target_changelevel` names. "*base2$base1" has a star
/// for a new unit and then the name of a start, and "film.cin+base2" shows a film first.
std::string_view quake2MapNameOf(std::string_view written);

/// The names of the maps that this one leads to, in lower case; sorted and distinct.
std::vector<std::string> findLevelChanges(const EntityList& entities);

}  // namespace bsp_to_glb::game
