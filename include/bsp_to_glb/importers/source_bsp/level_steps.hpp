// The steps that build the level of a compiled Source map.

#pragma once

#include "bsp_to_glb/importers/source/materials.hpp"
#include "bsp_to_glb/importers/source/model_placements.hpp"
#include "bsp_to_glb/importers/source_bsp/source_map.hpp"

namespace bsp_to_glb::importers::source {

/// The world and brush entities, with their light, overlays and decals.
void addBrushes(level::Level& level, const SourceMap& source, MaterialImporter& materials);

/// Models of any kind, each in the map or in its 3D skybox, by where it stands.
void addModels(level::Level& level, std::vector<ModelPlacement> placements, const SourceMap& source,
               MaterialImporter& materials);

/// Static props and model entities.
void addProps(level::Level& level, const SourceMap& source, MaterialImporter& materials);

/// Grass and ropes.
void addDetails(level::Level& level, const SourceMap& source, MaterialImporter& materials);

/// Sprites, beams, cubemaps, exposure, and what is seen from where.
void addEnvironment(level::Level& level, const SourceMap& source, MaterialImporter& materials);

}  // namespace bsp_to_glb::importers::source
