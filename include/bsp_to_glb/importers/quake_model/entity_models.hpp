#pragma once

#include "bsp_to_glb/importers/quake/texture_library.hpp"

namespace bsp_to_glb::importers {

/// Gives the entities of a Quake, Quake II or GoldSrc map their models and sprites, unless the
/// options leave props out. The level must have its surfaces and lightmaps already: models stand on
/// the one, and take their light from the other.
void addEntityModels(level::Level& level, const QuakeInput& input, QuakeTextureLibrary& textures);

}  // namespace bsp_to_glb::importers
