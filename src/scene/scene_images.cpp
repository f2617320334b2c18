#include "bsp_to_glb/scene/scene_images.hpp"

#include <algorithm>
#include <unordered_map>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/sorted.hpp"

namespace bsp_to_glb::scene {
namespace {

constexpr WarningKind kBadImage{"undecodableTexture", "textures could not be decoded"};

template <class Visit>
void forEachTexture(Scene& scene, Visit&& visit) {
  for (Material& material : scene.materials) {
    level::Pbr& pbr = material.pbr;
    for (std::optional<level::Texture>* texture :
         {&pbr.baseTexture, &pbr.normalTexture, &pbr.emissiveTexture, &pbr.specularTexture,
          &material.lightmap}) {
      if (*texture) visit(*texture);
    }
  }
}

/// A cut-out differs from the plain image only if it shrinks. Otherwise the two become one recipe,
/// and the scene's textures are renumbered to match.
ImageLibrary mergeCutOuts(Scene& scene, const ImageLibrary& library, std::uint32_t maxSide) {
  ImageLibrary merged;
  std::vector<std::size_t> newIndex;
  for (std::size_t i = 0; i < library.size(); ++i) {
    ImageRecipe recipe = library[i];
    recipe.cutOut = recipe.cutOut && recipe.shrinksTo(maxSide);
    if (recipe.cutOut) recipe.name += " cut-out";
    newIndex.push_back(merged.add(std::move(recipe)));
  }
  forEachTexture(scene, [&](std::optional<level::Texture>& texture) {
    texture->image = newIndex[texture->image];
  });
  return merged;
}

/// Starting with the slowest keeps every thread busy until the end.
std::vector<std::size_t> usedRecipesSlowestFirst(Scene& scene, const ImageLibrary& recipes) {
  std::vector<std::size_t> used;
  forEachTexture(
      scene, [&](const std::optional<level::Texture>& texture) { used.push_back(texture->image); });
  sortDistinct(used);
  const auto cost = [&](std::size_t index) {
    const ImageRecipe& recipe = recipes[index];
    return std::pair(recipe.exact, std::size_t{recipe.size.x} * recipe.size.y);
  };
  std::stable_sort(used.begin(), used.end(),
                   [&](std::size_t a, std::size_t b) { return cost(a) > cost(b); });
  return used;
}

EncodedImage encodeOnce(const ImageRecipe& recipe, const ImageEncoding& encoding,
                        ImageCache* cache) {
  if (cache == nullptr || !recipe.identity) return encodeImage(recipe, encoding);
  const std::string key =
      fmt::format("{} {} {} {} {}", static_cast<int>(encoding.format), encoding.maxSide,
                  recipe.keepsAlpha, recipe.cutOut ? recipe.cutoff : 0, recipe.identity());
  EncodedImage image = cache->get(
      key, [&] { return encodeImage(recipe, encoding); },
      [](const EncodedImage& made) { return made.bytes.size(); });
  image.name = recipe.name;
  return image;
}

}  // namespace

void encodeImages(Scene& scene, const ImageLibrary& library, const ImageEncoding& encoding,
                  ImageCache* cache, ThreadPool& pool, Warnings& warnings) {
  const ImageLibrary recipes = mergeCutOuts(scene, library, encoding.maxSide);
  const std::vector<std::size_t> used = usedRecipesSlowestFirst(scene, recipes);
  std::vector<EncodedImage> encoded(recipes.size());
  pool.forEach(used.size(), [&](std::size_t i) {
    const ImageRecipe& recipe = recipes[used[i]];
    try {
      encoded[used[i]] = encodeOnce(recipe, encoding, cache);
    } catch (const Error& error) {
      warnings.add(kBadImage, fmt::format("{} ({})", recipe.name, error.what()));
    }
  });

  // Games ship one picture under several names.
  std::unordered_map<std::string_view, std::size_t> byContent;
  forEachTexture(scene, [&](std::optional<level::Texture>& texture) {
    const EncodedImage& image = encoded[texture->image];
    if (image.bytes.empty()) {
      texture.reset();
      return;
    }
    const auto [found, added] = byContent.try_emplace(image.bytes.text(), scene.images.size());
    if (added) scene.images.push_back({.content = image});
    texture->image = found->second;
  });
}

}  // namespace bsp_to_glb::scene
