#pragma once

#include <optional>
#include <vector>

#include "bsp_to_glb/scene/passes.hpp"
#include "bsp_to_glb/scene/prepared_level.hpp"
#include "bsp_to_glb/scene/prop_instances.hpp"

namespace bsp_to_glb::scene {

struct ModelMeshes {
  /// The primitives of each distinct mesh.
  std::vector<std::vector<Primitive>> meshes;
  /// For each of the level's nodes. Instances share a mesh unless each has its own light, and then
  /// they still share its geometry.
  std::vector<std::optional<std::size_t>> meshOfNode;
  /// The props that are GPU instances. They have no entry above.
  std::vector<PropGroup> groups;
  std::vector<InstanceLight> instanceLights;
  /// As in `Node::probe`, by the level's node.
  std::map<std::size_t, std::shared_ptr<const Instances>> probes;
};

ModelMeshes buildModelMeshes(const PreparedLevel& prepared, bool instanceProps,
                             PassMaterials& materials, ThreadPool& pool);

}  // namespace bsp_to_glb::scene
