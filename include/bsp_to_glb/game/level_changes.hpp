#pragma once

#include <string>
#include <vector>

#include "bsp_to_glb/formats/entities/entities.hpp"

namespace bsp_to_glb::game {

/// The names of the maps that this one leads to, in lower case; sorted and distinct.
std::vector<std::string> findLevelChanges(const EntityList& entities);

}  // namespace bsp_to_glb::game
