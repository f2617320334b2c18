#pragma once

#include "bsp_to_glb/formats/quake/bsp.hpp"
#include "bsp_to_glb/scene/quake/looks.hpp"

// What the entities of Quake, Quake II and GoldSrc mean, in compiled maps and in .map files.
namespace bsp_to_glb::scene {

/// Whether the game never draws the entity's brushes, as for a trigger.
bool isQuakeVolume(const Entity& entity);
/// The node of an entity other than the world. It is at the entity's `origin`, and hidden if it
/// is a volume or is not shown when the map starts.
Part quakeEntityPart(const EntityList& entities, std::size_t index, quake::Family family);
QuakeRendering quakeRenderingOf(const Entity& entity);

/// The eyes of the player at the start.
std::optional<Viewpoint> findQuakeStart(const EntityList& entities, quake::Family family);

/// The light entities and the sun. Each is fitted to the inverse square that glTF demands.
std::vector<LevelLight> findQuakeLights(const EntityList& entities);

/// From a light sample as the game displays it to one as in a `LightGrid`.
inline float quakeLightToLinear(float displayed) {
  return std::pow(displayed, 2.2F);
}

inline Vec3 quakeLightToLinear(const Vec3& displayed) {
  const float red = quakeLightToLinear(displayed.r);
  if (displayed == Vec3(displayed.r)) return Vec3(red);
  return {red, quakeLightToLinear(displayed.g), quakeLightToLinear(displayed.b)};
}

}  // namespace bsp_to_glb::scene
