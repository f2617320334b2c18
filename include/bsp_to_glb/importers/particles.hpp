#pragma once

#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::importers {

/// Adds the systems that the actors of `logic` show, from the game's files or its code, and their
/// children. They name their materials, and have none yet.
void addParticleSystems(level::Level& level, const level::Logic& logic, const Input& input);

}  // namespace bsp_to_glb::importers
