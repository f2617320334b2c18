#pragma once

#include "bsp_to_glb/core/warnings.hpp"
#include "bsp_to_glb/importers/source/materials.hpp"

namespace bsp_to_glb::importers::source {

/// Adds the sides of worldspawn's `skyname` that are found, as an inward-facing box. If none is,
/// adds a gradient.
void addSky(level::Level& level, const EntityList& entities, MaterialImporter& materials,
            Warnings& warnings);

}  // namespace bsp_to_glb::importers::source
