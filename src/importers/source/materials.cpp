#include "bsp_to_glb/importers/source/materials.hpp"

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/bsp/records.hpp"
#include "bsp_to_glb/importers/source/material_proxies.hpp"
#include "bsp_to_glb/importers/source/shading.hpp"

namespace bsp_to_glb::importers::source {
namespace {

/// Takes `count` fields such as "_-128" off the end, if they are all there.
bool removeNumbers(std::string_view& name, int count) {
  std::string_view rest = name;
  for (; count > 0; --count) {
    const std::size_t underscore = rest.rfind('_');
    if (underscore == std::string_view::npos || !parseInt(rest.substr(underscore + 1)))
      return false;
    rest = rest.substr(0, underscore);
  }
  name = rest;
  return true;
}

bool removeSuffix(std::string_view& name, std::string_view suffix) {
  if (!name.ends_with(suffix)) return false;
  name.remove_suffix(suffix.size());
  return true;
}

level::Shader describeShader(const vmt::Parameters* vmt, const level::Tint& tint,
                             const assets::MaterialResolver& resolver) {
  if (vmt == nullptr) return {.tint = tint};
  const auto findTexture = [vmt, &resolver](std::string_view key) -> std::optional<ImageRecipe> {
    const assets::Texture* texture = resolver.texture(vmt->text(key));
    if (texture == nullptr || !texture->header.format.isSupported()) return std::nullopt;
    return textureRecipe({.texture = texture, .treatment = Treatment::Translucent});
  };
  return {.name = vmt->shader, .parameters = vmt->values, .tint = tint, .texture = findTexture};
}

/// Clear water, for a material that is missing. The games name the view from below "beneath".
vmt::Parameters standInWater(std::string_view name) {
  const bool isUnderside = name.find("beneath") != std::string_view::npos;
  return {.shader = "water",
          .values = {{"$refracttexture", "_rt_WaterRefraction"},
                     {"$envmap", "env_cubemap"},
                     {"$abovewater", isUnderside ? "0" : "1"}}};
}

bool removePatchSuffix(std::string_view& name) {
  std::string_view shallower = name;
  if (removeNumbers(shallower, 1) && removeSuffix(shallower, "_depth")) {
    name = shallower;
    return true;
  }
  return removeSuffix(name, "_wvt_patch") || removeNumbers(name, 3);
}

}  // namespace

std::string originalMaterialName(std::string_view name) {
  const std::string whole = assets::tidyPath(toLower(name));
  std::string_view rest = whole;
  // A patch of a patch has both the folder and a suffix twice.
  while (rest.starts_with("maps/") && rest.find('/', 5) != std::string_view::npos &&
         removePatchSuffix(rest)) {
    rest.remove_prefix(rest.find('/', 5) + 1);
  }
  return std::string(rest);
}

MaterialLookup lookUpMaterial(const assets::MaterialResolver& resolver, std::string_view name) {
  const std::string original = originalMaterialName(name);
  const vmt::Material* found = resolver.material(name);
  if (found == nullptr) found = resolver.material(original);
  if (found != nullptr && !found->missingInclude) return {.material = found};
  const std::string missing =
      found != nullptr ? originalMaterialName(*found->missingInclude) : original;
  return {.missingPath = assets::materialPath(missing, ".vmt")};
}

void MaterialImporter::prefetch(std::span<const std::string> materials, ThreadPool& pool) const {
  pool.forEach(materials.size(), [&](std::size_t i) { resolver_.baseTexture(materials[i]); });
}

const vmt::Parameters* MaterialImporter::parameters(std::string_view material) {
  if (material.empty()) return nullptr;
  const MaterialLookup found = lookUpMaterial(resolver_, material);
  if (found.material != nullptr) return &found.material->parameters;
  level_.missing.push_back({"material", found.missingPath});
  return nullptr;
}

std::optional<std::size_t> MaterialImporter::cubemapOf(std::string_view material) {
  const vmt::Material* found = withShading_ ? resolver_.material(material) : nullptr;
  return found != nullptr ? cubemaps_.find(found->parameters.text("$envmap")) : std::nullopt;
}

std::optional<std::size_t> MaterialImporter::find(const MaterialRequest& request) {
  const auto [named, isNewName] =
      byName_.try_emplace({std::string(request.material), request.usage, request.tint});
  if (!isNewName) return named->second;

  const vmt::Parameters* vmt = parameters(request.material);
  vmt::Values content = vmt != nullptr ? vmt->values : vmt::Values();
  constexpr std::size_t kBytesOfAnEntry = 96;  // two strings in a node of a tree
  for (const auto& [key, value] : content)
    valueBytes_.spend(kBytesOfAnEntry + key.size() + value.size());
  // The compiler patches these two values in, for each cubemap and each depth of water.
  if (vmt != nullptr && vmt->has("$envmap")) content["$envmap"] = vmt->shader;
  content.erase("$waterdepth");
  const std::string name = originalMaterialName(request.material);
  const auto [same, isNewContent] =
      byContent_.try_emplace({name, std::move(content), request.usage, request.tint});
  if (!isNewContent) {
    named->second = same->second;
    return same->second;
  }

  const auto findTexture = [&](std::string_view key) -> const assets::Texture* {
    const std::string_view reference = vmt != nullptr ? vmt->text(key) : "";
    if (reference.empty() || vmt::isEngineTexture(reference)) return nullptr;
    const assets::Texture* texture = resolver_.texture(reference);
    if (texture != nullptr && texture->header.format.isSupported()) return texture;
    level_.missing.push_back({"texture", toLower(assets::materialPath(reference, ".vtf"))});
    return nullptr;
  };
  std::optional<level::Material> material =
      translateShader(vmt, request, findTexture, level_.images);
  if (!material) return std::nullopt;
  if (vmt != nullptr) {
    applyProxies(*material, *vmt, request.tint, [&](const vmt::Parameters& changed) {
      return translateShader(&changed, request, findTexture, level_.images);
    });
  }
  if (vmt == nullptr && withShading_ && (request.surfaceFlags & bsp::kSurfaceWarp) != 0)
    addShading(*material, standInWater(name), request, findTexture, level_.images);
  if (vmt != nullptr && withShading_) {
    addShading(*material, *vmt, request, findTexture, level_.images);
    for (level::Layer* layer : material->layers()) {
      if (layer->shading) layer->shading->cubemap = cubemapOf(request.material);
    }
  }
  material->name = name.empty() ? "untextured" : name;
  material->sourceName = request.material;
  material->sourceIndex = request.sourceIndex;
  material->shader = describeShader(vmt, request.tint, resolver_);
  same->second = level_.add(std::move(*material));
  named->second = same->second;
  return same->second;
}

}  // namespace bsp_to_glb::importers::source
