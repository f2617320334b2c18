#pragma once

#include <string>
#include <vector>

#include "bsp_to_glb/level/level.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::scene {

/// An entity that moves, or an attachment of an animated model, with the nodes that show it.
struct Mover {
  std::string name;
  std::size_t entityIndex = 0;
  std::vector<level::Motion> motions;
  /// From the map's space into that of the parent of its nodes.
  Transform toParent;
  /// Its own, and its stand-ins in other groups.
  std::vector<std::size_t> nodes;
};

/// Hangs each node of an entity from whatever carries it. No node leaves its group: where the
/// carrier is in another, an empty stand-in takes its place.
std::vector<Mover> linkMovers(Scene& scene, const level::Level& level, float scale);

/// A place in the map, for a node whose parent has the space `toParent`.
Trs toLocalTrs(const Transform& toParent, const Placement& placement, float scale);

}  // namespace bsp_to_glb::scene
