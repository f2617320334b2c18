#include "bsp_to_glb/scene/image_library.hpp"

#include <unordered_map>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/jpeg.hpp"
#include "bsp_to_glb/core/png.hpp"
#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/scene/pixels.hpp"

namespace bsp_to_glb::scene {
namespace {

constexpr WarningKind kBadImage{"undecodableTexture", "textures could not be decoded"};

template <class Visit>
void forEachTexture(Scene& scene, Visit&& visit) {
  for (Material& material : scene.materials) {
    for (std::optional<Texture>* texture :
         {&material.baseTexture, &material.normalTexture, &material.emissiveTexture,
          &material.specularTexture, &material.lightmap}) {
      if (*texture) visit(*texture);
    }
  }
}

EncodedImage encode(const ImageRecipe& recipe, const SceneOptions& options) {
  Image image = recipe.paint();
  if (!recipe.exact) shrinkToFit(image, options.maxTextureSize);
  const bool hasAlpha = recipe.keepsAlpha && !isOpaque(image);
  if (options.textureFormat == TextureFormat::Jpeg && !hasAlpha && !recipe.exact) {
    return {recipe.name, "image/jpeg", Blob(encodeJpeg(image))};
  }
  return {recipe.name, "image/png",
          Blob(encodePng(image, recipe.exact ? PngFilter::Paeth : PngFilter::None,
                         hasAlpha ? PngChannels::Rgba : PngChannels::Rgb))};
}

EncodedImage encodeOnce(const ImageRecipe& recipe, const SceneOptions& options, ImageCache* cache) {
  if (cache == nullptr || !recipe.identity) return encode(recipe, options);
  EncodedImage image = cache->get(
      fmt::format("{} {} {}", recipe.keepsAlpha, recipe.exact, recipe.identity()),
      [&] { return encode(recipe, options); },
      [](const EncodedImage& made) { return made.bytes.size(); });
  image.name = recipe.name;
  return image;
}

}  // namespace

std::size_t ImageLibrary::add(ImageRecipe recipe) {
  const auto [found, added] = byName_.try_emplace(recipe.name, recipes_.size());
  if (added) {
    recipes_.push_back(std::move(recipe));
  } else {
    recipes_[found->second].keepsAlpha |= recipe.keepsAlpha;
  }
  return found->second;
}

void ImageLibrary::encodeInto(Scene& scene, const SceneOptions& options, ThreadPool& pool,
                              Warnings& warnings) const {
  std::vector<std::size_t> used;
  forEachTexture(scene,
                 [&](const std::optional<Texture>& texture) { used.push_back(texture->image); });
  sortDistinct(used);
  std::stable_sort(used.begin(), used.end(), [&](std::size_t a, std::size_t b) {
    return recipes_[a].cost > recipes_[b].cost;
  });

  std::vector<EncodedImage> encoded(recipes_.size());
  pool.forEach(used.size(), [&](std::size_t i) {
    const ImageRecipe& recipe = recipes_[used[i]];
    try {
      encoded[used[i]] = encodeOnce(recipe, options, cache_);
    } catch (const Error& error) {
      warnings.add(kBadImage, fmt::format("{} ({})", recipe.name, error.what()));
    }
  });

  // Games ship one picture under several names.
  std::unordered_map<std::string_view, std::size_t> byContent;
  forEachTexture(scene, [&](std::optional<Texture>& texture) {
    const EncodedImage& image = encoded[texture->image];
    if (image.bytes.empty()) return texture.reset();
    const auto [found, added] = byContent.try_emplace(image.bytes.text(), scene.images.size());
    if (added) scene.images.push_back(image);
    texture->image = found->second;
  });
}

}  // namespace bsp_to_glb::scene
