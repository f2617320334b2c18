#include "bsp_to_glb/importers/source_bsp/needed_files.hpp"

#include <algorithm>
#include <set>

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/source_rules.hpp"
#include "bsp_to_glb/importers/sky_cube.hpp"
#include "bsp_to_glb/importers/source/materials.hpp"

namespace bsp_to_glb::importers::source {
namespace {

using Absences = std::vector<level::MissingAsset>;
/// The skins in use, by a model's path.
using ModelSkins = std::map<std::string, std::set<std::int32_t>>;

std::set<std::string> materialsOfMap(const bsp::Map& map) {
  const std::vector<std::string> names = bsp::materialNames(map);
  const Table<bsp::TexInfo> infos = bsp::texInfos(map);
  std::vector<bool> isDrawn(names.size());
  bool hasSky = false;
  for (const bsp::TexInfo& info : infos) {
    hasSky = hasSky || (info.flags & bsp::kSurfaceAnySky) != 0;
    const auto material = static_cast<std::size_t>(info.texData);
    if ((info.flags & bsp::kSurfaceHidden) == 0 && material < names.size())
      isDrawn[material] = true;
  }
  std::set<std::string> materials;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (isDrawn[index]) materials.insert(names[index]);
  }
  for (const Entity& entity : map.entities()) {
    if (entity.isA("infodecal")) materials.emplace(entity.text("texture"));
    const std::string_view sky =
        hasSky && entity.isA("worldspawn") ? trim(entity.text("skyname")) : "";
    if (sky.empty()) continue;
    for (const std::string_view side : kSkyboxSuffixes)
      materials.insert(fmt::format("skybox/{}{}", sky, side));
  }
  return materials;
}

ModelSkins modelsOfMap(const bsp::Map& map) {
  ModelSkins models;
  const auto add = [&](std::string_view path, std::int32_t skin) {
    if (!path.empty()) models[assets::tidyPath(toLower(path))].insert(skin);
  };
  for (const bsp::StaticProp& prop : map.staticPropList())
    add(map.staticProps()->dictionary[prop.model], prop.skin);
  for (const Entity& entity : map.entities()) add(game::drawnModel(entity), entity.integer("skin"));
  return models;
}

/// For each material of a mesh, the first of its possible names that exists, or else the first.
std::set<std::string> materialsOfModel(const mdl::Model& model, const std::set<std::int32_t>& skins,
                                       const assets::MapFiles& files) {
  std::set<std::uint32_t> slots;
  for (const mdl::BodyPart& part : model.bodyParts) {
    for (const mdl::Variant& variant : part.variants) {
      for (const mdl::MeshRange& mesh : variant.meshes) slots.insert(mesh.material);
    }
  }
  requireAtMost(skins.size() * slots.size(), limits::kMeshVariants, "materials of meshes");
  const auto exists = [&](const std::string& name) {
    return files.isListed(assets::materialPath(name, ".vmt"));
  };
  std::set<std::string> materials;
  for (const std::int32_t skin : skins) {
    for (const std::uint32_t slot : slots) {
      const std::vector<std::string> names = model.materialCandidates(slot, skin);
      const auto found = std::find_if(names.begin(), names.end(), exists);
      if (!names.empty()) materials.insert(found != names.end() ? *found : names.front());
    }
  }
  return materials;
}

/// Nothing if the model is absent or damaged.
std::optional<std::set<std::string>> lookIntoModel(const std::string& path,
                                                   const std::set<std::int32_t>& skins,
                                                   const assets::MapFiles& files) {
  const assets::AssetFile* file = files.open(path);
  if (file == nullptr) return std::nullopt;
  try {
    return materialsOfModel(mdl::readModel(file->content()), skins, files);
  } catch (const Error&) {
    return std::nullopt;
  }
}

Absences missingFromMaterial(const std::string& name, const assets::MaterialResolver& resolver) {
  const auto [material, missingPath] = lookUpMaterial(resolver, name);
  if (material == nullptr) return {{.kind = "material", .path = missingPath}};
  Absences missing;
  for (const vmt::TextureReference& texture : vmt::withEveryTexture(*material->metadata).textures) {
    const std::string path = toLower(assets::materialPath(texture.name, ".vtf"));
    if (!texture.builtIn && !resolver.files().isListed(path))
      missing.push_back({.kind = "texture", .path = path});
  }
  return missing;
}

}  // namespace

std::vector<level::MissingAsset> findMissingFiles(const SourceMap& source) {
  ThreadPool& pool = source.context().pool;
  const ModelSkins skinsByPath = modelsOfMap(source.lumps());
  const std::vector<std::pair<std::string, std::set<std::int32_t>>> models(skinsByPath.begin(),
                                                                           skinsByPath.end());
  const assets::MapFiles& files = *source.gameFiles();
  std::vector<std::optional<std::set<std::string>>> ofModels(models.size());
  pool.forEach(models.size(), [&](std::size_t index) {
    ofModels[index] = lookIntoModel(models[index].first, models[index].second, files);
  });

  Absences missing;
  std::set<std::string> distinct = materialsOfMap(source.lumps());
  for (std::size_t index = 0; index < models.size(); ++index) {
    if (std::optional<std::set<std::string>>& names = ofModels[index]) {
      distinct.merge(*names);
    } else {
      missing.push_back({.kind = "model", .path = models[index].first});
    }
  }
  distinct.erase("");
  const std::vector<std::string> materials(distinct.begin(), distinct.end());
  std::vector<Absences> ofMaterials(materials.size());
  pool.forEach(materials.size(), [&](std::size_t index) {
    ofMaterials[index] = missingFromMaterial(materials[index], source.resolver());
  });
  for (const Absences& each : ofMaterials) missing.insert(missing.end(), each.begin(), each.end());
  return missing;
}

}  // namespace bsp_to_glb::importers::source
