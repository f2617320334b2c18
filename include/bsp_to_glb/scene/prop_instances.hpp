#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bsp_to_glb/scene/prepared_level.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::scene {

/// Props that are drawn with one mesh, as GPU instances.
struct PropGroup {
  /// Among the level's nodes. All have the same model, pose, materials and group.
  std::vector<std::size_t> nodes;
  std::vector<Primitive> primitives;
  /// For each primitive, the mesh of the model that it draws.
  std::vector<std::size_t> modelMeshes;
  std::shared_ptr<const Instances> instances;
};

/// Only scenery can be an instance. An entity keeps a node of its own, so that it can move.
bool canBeInstance(const level::Node& node);

/// Makes each group's `instances`, and the `instanceColours` of its primitives. Returns the lights
/// that the instances count.
std::vector<InstanceLight> placeInstances(std::span<PropGroup> groups,
                                          const PreparedLevel& prepared, ThreadPool& pool);

}  // namespace bsp_to_glb::scene
