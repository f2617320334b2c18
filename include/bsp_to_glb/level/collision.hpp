#pragma once

#include "bsp_to_glb/level/collider.hpp"

namespace bsp_to_glb::level {

/// All that a player can ever touch, whether or not it is solid when the map starts. Props of one
/// model share their shape.
struct Collision {
  struct Body {
    std::size_t shape = 0;
    /// From its shape to the world, when the map starts.
    Transform transform;
    /// None for the world and its static props.
    std::optional<std::size_t> entityIndex;
  };

  std::vector<std::vector<Collider>> shapes;
  std::vector<Body> bodies;
};

/// Adds a body for each entity that has some of these brushes and surfaces, and one for the world.
void addBrushBodies(Collision& collision, const std::vector<Collider>& colliders,
                    const std::set<std::size_t>& entitiesOfWorld);

}  // namespace bsp_to_glb::level
