#include "bsp_to_glb/importers/source/model_placements.hpp"

#include <algorithm>
#include <map>

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/logic.hpp"
#include "bsp_to_glb/game/source_rules.hpp"
#include "bsp_to_glb/importers/source/prop_colliders.hpp"

namespace bsp_to_glb::importers::source {
namespace {

struct PosedModel {
  const assets::LoadedModel* model = nullptr;  // null if it is missing
  const Pose* pose = nullptr;
  const Clip* clip = nullptr;
  std::map<std::string, const Clip*> sequences;
};

/// The game plays the first sequence in place of one that the model lacks.
const Clip* clipOrFirst(const assets::ModelLoader& loader, const assets::LoadedModel& model,
                        std::string_view sequence) {
  const Clip* clip = loader.clip(model, sequence);
  return clip != nullptr ? clip : loader.clip(model, "");
}

/// Adds the sequences that a prop may be told to play, and its own to return to.
void addLaterSequences(PosedModel& posed, const ModelPlacement& placement,
                       const assets::ModelLoader& loader) {
  const Clip* own = clipOrFirst(loader, *posed.model, placement.sequence);
  if (own == nullptr) return;
  for (const std::string& name : placement.laterSequences) {
    const Clip* clip = clipOrFirst(loader, *posed.model, name);
    if (clip != nullptr && posed.sequences.size() < limits::kPropSequences)
      posed.sequences[name] = clip;
  }
  posed.sequences[toLower(trim(placement.sequence))] = own;
}

/// How many skins the logic can choose among. It is 1 for a prop that keeps its own.
std::size_t choosableSkins(const ModelPlacement& placement, const assets::LoadedModel& model) {
  if (!placement.changesSkin) return 1;
  return std::clamp<std::size_t>(model.model->skinCount, 1, limits::kPropSkins);
}

std::vector<std::optional<std::size_t>> findSkin(const assets::LoadedModel& model,
                                                 std::int32_t skin, const level::Tint& tint,
                                                 const assets::ModelLoader& loader,
                                                 MaterialImporter& materials) {
  std::vector<std::optional<std::size_t>> found;
  for (const std::string& name : loader.materials(model, skin))
    found.push_back(materials.find({.material = name, .usage = Usage::Model, .tint = tint}));
  return found;
}

/// Adds what only the running game needs of a prop.
void addPropGameplay(level::Node& node, const ModelPlacement& placement, const PosedModel& posed,
                     const assets::ModelLoader& loader, MaterialImporter& materials,
                     PropColliders& colliders) {
  const bool isInPlay = node.source.entity != nullptr && node.group != level::Group::Skybox;
  colliders.addBody(node, *posed.model, *posed.pose,
                    isInPlay ? game::shapeOfModel(*node.source.entity) : placement.solidity);
  const std::size_t skins = choosableSkins(placement, *posed.model);
  if (skins < 2 || !node.model) return;
  for (std::size_t skin = 0; skin < skins; ++skin)
    node.model->skins.push_back(
        findSkin(*posed.model, static_cast<std::int32_t>(skin), placement.tint, loader, materials));
}

bool movesBones(const Clip& clip) {
  if (clip.poses.size() < 3) return false;
  const auto isSame = [](const BonePose& a, const BonePose& b) {
    return a.position == b.position && a.rotation == b.rotation;
  };
  const auto differs = [&](const Pose& pose) {
    return !std::equal(pose.begin(), pose.end(), clip.poses.front().begin(), isSame);
  };
  return std::any_of(clip.poses.begin(), clip.poses.end(), differs);
}

/// Each clip is examined once, however many props play it.
void dropStillClips(std::vector<PosedModel>& loaded) {
  std::map<const Clip*, bool> moves;
  for (PosedModel& each : loaded) {
    if (each.clip == nullptr) continue;
    const auto [found, isNew] = moves.try_emplace(each.clip);
    if (isNew) found->second = movesBones(*each.clip);
    if (!found->second) each.clip = nullptr;
  }
}

/// A mesh counts once for each skin that it is given a material for.
void requireFewMeshes(const std::vector<ModelPlacement>& placements,
                      const std::vector<PosedModel>& loaded, const ImportOptions& options) {
  std::size_t meshes = 0;
  for (std::size_t i = 0; i < loaded.size(); ++i) {
    const assets::LoadedModel* model = loaded[i].model;
    if (model == nullptr) continue;
    const std::size_t skins = options.collision ? choosableSkins(placements[i], *model) : 1;
    meshes += model->geometry.meshes.size() * skins;
  }
  requireAtMost(meshes, limits::kPlacedMeshes, "meshes of props");
}

/// Gives each animated prop the first pose of its clip. Those past the limit of joints stand still.
void poseAnimatedProps(const std::vector<ModelPlacement>& placements,
                       std::vector<PosedModel>& loaded) {
  std::size_t joints = 0;
  for (std::size_t i = 0; i < loaded.size(); ++i) {
    PosedModel& each = loaded[i];
    if (each.clip == nullptr && each.sequences.empty()) continue;
    joints += each.model->bones.size() * (1 + each.sequences.size());
    if (joints > limits::kPropJoints) {
      each.clip = nullptr;
      each.sequences.clear();
      continue;
    }
    // A pose of its own keeps it apart from the same model standing still, which has no weights.
    const Clip* own =
        each.clip != nullptr ? each.clip : each.sequences.at(toLower(trim(placements[i].sequence)));
    each.pose = &own->poses.front();
  }
}

std::vector<PosedModel> loadModels(const std::vector<ModelPlacement>& placements,
                                   const assets::ModelLoader& loader,
                                   const ImportContext& context) {
  std::vector<PosedModel> loaded(placements.size());
  context.pool.forEach(placements.size(), 4, [&](std::size_t i) {
    const ModelPlacement& each = placements[i];
    const assets::LoadedModel* model = loader.load(
        {.path = each.node.source.modelPath, .lod = context.options.propLod, .body = each.body});
    if (model == nullptr) return;
    loaded[i] = {.model = model, .pose = &loader.firstFrame(*model, each.sequence)};
    if (each.plays && context.options.animations)
      loaded[i].clip = clipOrFirst(loader, *model, each.sequence);
    if (!each.laterSequences.empty() && context.options.collision && context.options.animations)
      addLaterSequences(loaded[i], each, loader);
  });
  requireFewMeshes(placements, loaded, context.options);
  dropStillClips(loaded);
  poseAnimatedProps(placements, loaded);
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

/// "crate_12" for "static_prop_12". The number keeps the names apart.
void nameAfterModel(level::Node& node) {
  if (node.source.entity != nullptr && !node.source.entity->text("targetname").empty()) return;
  const std::string_view path = node.source.modelPath;
  const std::string_view file = path.substr(path.find_last_of("/\\") + 1);
  node.name.replace(0, node.name.rfind('_'), file.substr(0, file.rfind('.')));
}

bool isLitPerPixel(const level::ModelInstance& model, const level::Level& level) {
  const auto needsLights = [&](const std::optional<std::size_t>& material) {
    if (!material) return false;
    const std::optional<level::Shading>& shading = level.materials[*material].base.shading;
    return shading && (shading->features.contains("phong") || shading->textures.contains("bump"));
  };
  return std::any_of(model.materials.begin(), model.materials.end(), needsLights);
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
    return {.model = model->second,
            .pose = pose->second,
            .clip = posed.clip,
            .sequences = posed.sequences};
  }

 private:
  level::Level& level_;
  std::map<const assets::LoadedModel*, std::size_t> models_;
  std::map<const Pose*, std::size_t> poses_;
};

}  // namespace

std::vector<ModelPlacement> placeModelEntities(const game::Rules& rules) {
  auto sequences = game::findSentParameters(rules.entities(),
                                            "SetAnimation SetAnimationNoReset SetDefaultAnimation");
  const auto skins = game::findSentParameters(rules.entities(), "Skin");
  std::vector<ModelPlacement> placements;
  for (const Entity& entity : rules.entities().all()) {
    const std::string_view model = game::drawnModel(entity);
    if (model.empty()) continue;
    placements.push_back(
        {.node = rules.nodeOf(entity, level::Group::Props),
         .skin = entity.integer("skin"),
         .body = std::max(entity.integer("body"), entity.integer("SetBodyGroup")),
         .sequence = entity.text("DefaultAnim"),
         .plays = !trim(entity.text("DefaultAnim")).empty() && entity.integer("HoldAnimation") == 0,
         .solidity = game::solidityOfModel(rules, entity),
         .tint = game::tintOf(entity),
         .laterSequences = std::move(sequences[&entity]),
         .changesSkin = skins.contains(&entity)});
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
  PropColliders colliders(level, loader.files(), context);
  for (std::size_t i = 0; i < placements.size(); ++i) {
    ModelPlacement& placement = placements[i];
    level::Node& node = level.nodes[level.add(std::move(placement.node))];
    nameAfterModel(node);
    const assets::LoadedModel* model = loaded[i].model;
    if (model == nullptr) {
      level.missing.push_back({"model", assets::tidyPath(toLower(node.source.modelPath))});
      continue;
    }
    node.model = shared.instanceOf(loaded[i]);
    if (node.model->clip != nullptr)
      level.models[node.model->model].attachments = loader.attachments(*model);
    if (context.options.colliders) colliders.add(node, *model, *loaded[i].pose, placement.solidity);
    node.model->materials = findSkin(*model, placement.skin, placement.tint, loader, materials);
    if (context.options.collision)
      addPropGameplay(node, placement, loaded[i], loader, materials, colliders);
    if (!placement.light) continue;
    if (placement.perPixelLight && isLitPerPixel(*node.model, level))
      placement.light = std::move(placement.perPixelLight);
    node.model->light = [light = std::move(placement.light), model, place = node.placement](
                            const Box& bounds) { return light(*model, place.transform(), bounds); };
  }
}

}  // namespace bsp_to_glb::importers::source
