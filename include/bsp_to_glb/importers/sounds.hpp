#pragma once

#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::importers {

/// Finds what the actors of `logic` can play, and the steps on the level's materials.
void addSounds(level::Level& level, const level::Logic& logic, const Input& input);

}  // namespace bsp_to_glb::importers
