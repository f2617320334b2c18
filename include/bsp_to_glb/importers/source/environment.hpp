#pragma once

#include "bsp_to_glb/game/effects.hpp"
#include "bsp_to_glb/importers/source/materials.hpp"

namespace bsp_to_glb::importers::source {

/// What a compiled map knows of its space, and an editor's file does not.
struct EffectSpace {
  game::WallTrace trace = [](const Vec3&, const Vec3&) { return 1.0F; };
  std::function<bool(const Vec3&)> inSkybox = [](const Vec3&) { return false; };
};

/// Adds the sprites, beams and colour corrections of a Source map, compiled or not.
void addEntityEffects(level::Level& level, const game::Rules& rules, const EffectSpace& space,
                      MaterialImporter& materials, const assets::MapFiles& files);

}  // namespace bsp_to_glb::importers::source
