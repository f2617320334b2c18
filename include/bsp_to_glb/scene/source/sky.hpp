#pragma once

#include "bsp_to_glb/scene/source/looks.hpp"

namespace bsp_to_glb::scene::source {

/// Adds the sides of worldspawn's `skyname` that are found, as an inward-facing box.
void addSky(Level& level, const EntityList& entities, Looks& looks);

}  // namespace bsp_to_glb::scene::source
