#include "bsp_to_glb/scene/posed_models.hpp"

#include "bsp_to_glb/geometry/skinning.hpp"

namespace bsp_to_glb::scene {

PosedModels::PosedModels(const level::Level& level, std::span<const std::size_t> nodes,
                         ThreadPool& pool) {
  std::vector<std::pair<Key, Entry*>> skinned;
  for (const std::size_t node : nodes) {
    const std::optional<level::ModelInstance>& instance = level.nodes[node].model;
    if (!instance) continue;
    const auto [found, added] = entries_.try_emplace({instance->model, instance->pose});
    if (!added) continue;
    const level::Model& model = level.models[instance->model];
    if (model.bones.empty()) {
      found->second.posed = {.meshes = model.meshes, .bounds = model.bounds};
    } else {
      found->second.keepsWeights = instance->isAnimated();
      skinned.emplace_back(found->first, &found->second);
    }
  }

  pool.forEach(skinned.size(), [&](std::size_t index) {
    const auto [key, entry] = skinned[index];
    const level::Model& model = level.models[key.first];
    const std::vector<Transform> transforms =
        geometry::skinningTransforms(model.bones, level.poses[key.second]);
    for (const SkinnedMesh& mesh : model.meshes) {
      entry->storage.push_back(geometry::posedMesh(mesh, transforms));
      if (entry->keepsWeights) {
        entry->storage.back().weights = mesh.weights;
        entry->storage.back().weights.resize(mesh.positions.size());
      }
      for (const Vec3& position : entry->storage.back().positions)
        entry->posed.bounds.add(position);
    }
    entry->posed.meshes = entry->storage;
  });
}

const PosedModel& PosedModels::of(const level::ModelInstance& instance) const {
  return entries_.at({instance.model, instance.pose}).posed;
}

VertexLight PosedModels::lightOn(const level::Node& node) const {
  const PosedModel& model = of(*node.model);
  const Transform transform = node.placement.transform();
  level::ModelLight light = node.model->light(transform.bounds(model.bounds));
  if (!light.baked.empty()) return std::move(light.baked);

  VertexLight shaded;
  for (const SkinnedMesh& mesh : model.meshes) {
    std::vector<Vec3>& values = shaded.emplace_back();
    values.reserve(mesh.positions.size());
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
      const Vec3 normal = unitOr(transform.vector(mesh.normals[i]), mesh.normals[i]);
      values.push_back(light.probe.shade(transform.point(mesh.positions[i]), normal));
    }
  }
  return shaded;
}

}  // namespace bsp_to_glb::scene
