#pragma once

#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::importers {

/// Gives a level the lightmaps and the models' light that its compiler would. Its surfaces become
/// one for each face. It must still have its colliders. A level without any light stays as it is.
void bakeLight(level::Level& level, const Input& input);

}  // namespace bsp_to_glb::importers
