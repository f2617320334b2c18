// The steps that build the level of a compiled Source map.

#pragma once

#include "bsp_to_glb/importers/source/materials.hpp"
#include "bsp_to_glb/importers/source_bsp/source_map.hpp"

namespace bsp_to_glb::importers::source {

/// The world and brush entities, with their light, overlays and decals.
void addBrushes(level::Level& level, const SourceMap& source, MaterialImporter& materials);

/// Static props and model entities.
void addProps(level::Level& level, const SourceMap& source, MaterialImporter& materials);

/// Grass and ropes.
void addDetails(level::Level& level, const SourceMap& source, MaterialImporter& materials);

/// Sprites, beams, cubemaps, exposure, and what is seen from where.
void addEnvironment(level::Level& level, const SourceMap& source, MaterialImporter& materials);

}  // namespace bsp_to_glb::importers::source
