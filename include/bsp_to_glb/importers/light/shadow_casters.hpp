#pragma once

#include "bsp_to_glb/geometry/ray_caster.hpp"
#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::importers {

/// What moves casts none, unless the mapper asks for it. What has no entity does.
bool castsShadows(const Entity* entity);

bool stopsLight(const level::Material& material);

/// The sky, and the brushes themselves, as many of their sides are not drawn.
std::vector<geometry::RayCaster::Target> findUnseenWalls(const level::Level& level,
                                                         const Input& input);

/// The triangles of the props, in the world. It stops at `limits::kShadowTriangles`.
std::vector<geometry::RayCaster::Target> findPropShadows(const level::Level& level);

}  // namespace bsp_to_glb::importers
