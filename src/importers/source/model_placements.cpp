#include "bsp_to_glb/importers/source/model_placements.hpp"

#include <map>

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/source_rules.hpp"

namespace bsp_to_glb::importers::source {
namespace {

struct PosedModel {
  const assets::LoadedModel* model = nullptr;  // null if it is missing
  const Pose* pose = nullptr;
};

std::vector<PosedModel> loadModels(const std::vector<ModelPlacement>& placements,
                                   const assets::ModelLoader& loader,
                                   const ImportContext& context) {
  std::vector<PosedModel> loaded(placements.size());
  context.pool.forEach(placements.size(), 4, [&](std::size_t i) {
    const ModelPlacement& each = placements[i];
    const assets::LoadedModel* model = loader.load(
        {.path = each.node.source.modelPath, .lod = context.options.propLod, .body = each.body});
    if (model != nullptr)
      loaded[i] = {.model = model, .pose = &loader.firstFrame(*model, each.sequence)};
  });
  std::size_t meshes = 0;
  for (const PosedModel& each : loaded) {
    if (each.model != nullptr) meshes += each.model->geometry.meshes.size();
  }
  requireAtMost(meshes, limits::kPlacedMeshes, "meshes of props");
  return loaded;
}

std::vector<std::string> materialsInUse(const std::vector<ModelPlacement>& placements,
                                        const std::vector<PosedModel>& loaded,
                                        const assets::ModelLoader& loader) {
  std::vector<std::string> all;
  for (std::size_t i = 0; i < placements.size(); ++i) {
    if (loaded[i].model == nullptr) continue;
    const std::vector<std::string>& names = loader.materials(*loaded[i].model, placements[i].skin);
    all.insert(all.end(), names.begin(), names.end());
  }
  sortDistinct(all);
  return all;
}

/// Adds each distinct model and pose to a level once.
class SharedModels {
 public:
  explicit SharedModels(level::Level& level) : level_(level) {}

  level::ModelInstance instanceOf(const PosedModel& posed) {
    const auto [model, isNewModel] = models_.try_emplace(posed.model, level_.models.size());
    if (isNewModel) {
      const mdl::Geometry& geometry = posed.model->geometry;
      level_.models.push_back(
          {.meshes = geometry.meshes, .bones = posed.model->bones, .bounds = geometry.bounds});
    }
    const auto [pose, isNewPose] = poses_.try_emplace(posed.pose, level_.poses.size());
    if (isNewPose) level_.poses.push_back(*posed.pose);
    return {.model = model->second, .pose = pose->second};
  }

 private:
  level::Level& level_;
  std::map<const assets::LoadedModel*, std::size_t> models_;
  std::map<const Pose*, std::size_t> poses_;
};

}  // namespace

std::vector<ModelPlacement> placeModelEntities(const game::Rules& rules) {
  std::vector<ModelPlacement> placements;
  for (const Entity& entity : rules.entities().all()) {
    const std::string_view model = game::drawnModel(entity);
    if (model.empty()) continue;
    placements.push_back({.node = rules.nodeOf(entity, level::Group::Props),
                          .skin = entity.integer("skin"),
                          .body = std::max(entity.integer("body"), entity.integer("SetBodyGroup")),
                          .sequence = entity.text("DefaultAnim"),
                          .tint = game::tintOf(entity)});
    placements.back().node.source.modelPath = model;
  }
  return placements;
}

void addPlacements(level::Level& level, std::vector<ModelPlacement> placements,
                   const assets::ModelLoader& loader, MaterialImporter& materials,
                   const ImportContext& context) {
  const std::vector<PosedModel> loaded = loadModels(placements, loader, context);
  materials.prefetch(materialsInUse(placements, loaded, loader), context.pool);

  SharedModels shared(level);
  for (std::size_t i = 0; i < placements.size(); ++i) {
    ModelPlacement& placement = placements[i];
    level::Node& node = level.nodes[level.add(std::move(placement.node))];
    const assets::LoadedModel* model = loaded[i].model;
    if (model == nullptr) {
      level.missing.push_back({"model", assets::tidyPath(toLower(node.source.modelPath))});
      continue;
    }
    node.model = shared.instanceOf(loaded[i]);
    for (const std::string& name : loader.materials(*model, placement.skin)) {
      node.model->materials.push_back(
          materials.find({.material = name, .usage = Usage::Model, .tint = placement.tint}));
    }
    if (!placement.light) continue;
    node.model->light = [light = std::move(placement.light), model, place = node.placement](
                            const Box& bounds) { return light(*model, place.transform(), bounds); };
  }
}

}  // namespace bsp_to_glb::importers::source
