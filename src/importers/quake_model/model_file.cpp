#include "bsp_to_glb/importers/quake_model/model_file.hpp"

namespace bsp_to_glb::importers {

level::ModelInstance addModelContent(level::Level& level, const ModelContent& content) {
  level::Model model{.meshes = content.meshes,
                     .bones = content.bones,
                     .clips = content.clips,
                     .attachments = content.attachments,
                     .morphTargets = content.morphTargets};
  for (const SkinnedMesh& mesh : content.meshes) {
    for (const Vec3& position : mesh.positions) model.bounds.add(position);
  }
  level.models.push_back(model);
  level.poses.push_back(content.pose);
  return {.model = level.models.size() - 1, .pose = level.poses.size() - 1};
}

std::vector<std::optional<std::size_t>> materialsOf(ModelFile& file, const ModelContent& content,
                                                    std::size_t skin,
                                                    const game::ModelRendering& rendering) {
  std::vector<std::optional<std::size_t>> materials;
  materials.reserve(content.meshes.size());
  for (const SkinnedMesh& mesh : content.meshes)
    materials.push_back(
        file.material(mesh.material, skin < file.skinCount() ? skin : 0, rendering));
  return materials;
}

}  // namespace bsp_to_glb::importers
