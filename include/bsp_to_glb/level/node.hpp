#pragma once

#include <vector>

#include "bsp_to_glb/formats/entities/entities.hpp"
#include "bsp_to_glb/level/model.hpp"
#include "bsp_to_glb/level/motion.hpp"

namespace bsp_to_glb::level {

/// What in the map a node stands for. Sidecars use the same indices.
struct NodeSource {
  std::optional<std::size_t> bspModel;
  std::optional<std::size_t> entityIndex;
  std::optional<std::size_t> staticProp;
  const Entity* entity = nullptr;
  std::string modelPath;
};

/// The kind of thing that a node is. `Sky` is the painted backdrop, and `Skybox` the miniature
/// scenery that the game shows, enlarged, in front of it.
/// `Points` are the entities that have no shape.
enum class Group : std::uint8_t { World, Entities, Props, Details, Sky, Skybox, Points };

/// A thing with a place of its own: the world, an entity, a prop.
struct Node {
  std::string name;
  Group group = Group::World;
  /// Whether the game does not draw it when the map starts.
  bool hidden = false;
  /// What the compiler kept of a static prop's `disableshadows`.
  bool castsNoShadow = false;
  /// In the world, when the map starts, whether or not it has a parent. The sky has none: its
  /// surfaces are a cube from -1 to 1, which whoever draws it puts around the viewer.
  Placement placement;
  NodeSource source;
  /// The node that carries this one along, and the name of the point on its model, if any.
  std::optional<std::size_t> parent;
  std::string attachment;
  std::optional<ModelInstance> model;
  /// Only on the first node of an entity.
  std::vector<Motion> motions;
};

}  // namespace bsp_to_glb::level
