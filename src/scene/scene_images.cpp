#include "bsp_to_glb/scene/scene_images.hpp"

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/core/spool.hpp"

namespace bsp_to_glb::scene {
namespace {

constexpr WarningKind kBadImage{"undecodableTexture", "textures could not be decoded"};

/// Images beyond this many bytes go to a scratch file.
constexpr std::size_t kImageBytesInMemory = 32 * kMiB;

/// `visit` may drop a texture, and a list of frames then closes up.
template <class Visit>
void forEachFrame(level::Shading& shading, Visit&& visit) {
  for (auto& [role, frames] : shading.textures) {
    std::vector<level::Texture> kept;
    for (std::optional<level::Texture> frame : frames) {
      visit(frame);
      if (frame) kept.push_back(*frame);
    }
    frames = std::move(kept);
  }
}

template <class Visit>
void forEachTexture(Scene& scene, Visit&& visit) {
  for (Material& material : scene.materials) {
    level::Pbr& pbr = material.pbr;
    for (std::optional<level::Texture>* texture :
         {&pbr.baseTexture, &pbr.normalTexture, &pbr.emissiveTexture, &pbr.specularTexture,
          &material.lightmap}) {
      if (*texture) visit(*texture);
    }
    if (material.shading) forEachFrame(*material.shading, visit);
  }
  if (!scene.environment) return;
  Environment& environment = *scene.environment;
  if (environment.light.image) visit(environment.light.image);
  if (environment.cubemaps) visit(environment.cubemaps);
  for (std::optional<level::Texture>& table : environment.colourTables) {
    if (table) visit(table);
  }
}

struct SizedRecipes {
  ImageLibrary recipes;
  std::vector<std::uint32_t> maxSides;
};

/// A cut-out differs from the plain image only if it shrinks. Otherwise the two become one recipe,
/// and the scene's textures are renumbered to match.
SizedRecipes mergeCutOuts(Scene& scene, const ImageLibrary& library,
                          std::span<const std::uint32_t> maxSides) {
  SizedRecipes merged;
  std::vector<std::size_t> newIndex;
  for (std::size_t i = 0; i < library.size(); ++i) {
    ImageRecipe recipe = library[i];
    recipe.cutOut = recipe.cutOut && recipe.shrinksTo(maxSides[i]);
    if (recipe.cutOut) recipe.name += " cut-out";
    const std::size_t index = merged.recipes.add(std::move(recipe));
    merged.maxSides.resize(merged.recipes.size());
    merged.maxSides[index] = std::max(merged.maxSides[index], maxSides[i]);
    newIndex.push_back(index);
  }
  forEachTexture(scene, [&](std::optional<level::Texture>& texture) {
    texture->image = newIndex[texture->image];
  });
  return merged;
}

/// Starting with the slowest keeps every thread busy until the end.
std::vector<std::size_t> usedRecipesSlowestFirst(Scene& scene, const SizedRecipes& sized) {
  std::vector<std::size_t> used;
  forEachTexture(
      scene, [&](const std::optional<level::Texture>& texture) { used.push_back(texture->image); });
  sortDistinct(used);
  const auto cost = [&](std::size_t index) {
    const ImageRecipe& recipe = sized.recipes[index];
    const glm::uvec2 size = glm::min(recipe.size, sized.maxSides[index]);
    return std::pair(recipe.exact, std::size_t{size.x} * size.y);
  };
  std::stable_sort(used.begin(), used.end(),
                   [&](std::size_t a, std::size_t b) { return cost(a) > cost(b); });
  return used;
}

/// For a recipe that cannot say what it is made from, the pixels themselves are the key.
EncodedImage encodeOnceByPixels(const ImageRecipe& recipe, const ImageEncoding& encoding,
                                ImageCache& cache) {
  Image image = recipe.pixels(encoding.maxSide);
  const std::string key =
      fmt::format("{} {} {} {} {} {}", static_cast<int>(encoding.format), recipe.keepsAlpha,
                  recipe.exact, recipe.enlarged, image.width, sha256Hex(asBytes(image.pixels)));
  ImageRecipe decoded = recipe;
  decoded.cutOut = false;  // its alpha is adjusted already
  decoded.decode = [&](std::uint32_t) { return std::move(image); };
  return cache.get(key, [&] { return encodeImage(decoded, encoding); });
}

EncodedImage encodeOnce(const ImageRecipe& recipe, const ImageEncoding& encoding,
                        ImageCache* cache) {
  if (cache == nullptr) return encodeImage(recipe, encoding);
  if (!recipe.identity) return encodeOnceByPixels(recipe, encoding, *cache);
  // All limits that leave an image whole give the same image.
  const std::uint32_t side = recipe.shrinksTo(encoding.maxSide) ? encoding.maxSide : 0;
  const std::string key =
      fmt::format("{} {} {} {} {} {}", static_cast<int>(encoding.format), side, recipe.keepsAlpha,
                  recipe.enlarged, recipe.cutOut ? recipe.cutoff : 0, recipe.identity());
  return cache->get(key, [&] { return encodeImage(recipe, encoding); });
}

/// The encoded image of each recipe. A GLB states the size of every image before the first of
/// them, so none can go to the output until the last is encoded. They wait in a scratch file.
class WaitingImages {
 public:
  WaitingImages(std::size_t count, const std::optional<Path>& scratchFolder) : entries_(count) {
    if (scratchFolder) spool_.emplace(*scratchFolder);
  }

  /// Any thread may call, once for each index.
  void put(std::size_t index, EncodedImage image) {
    Entry& entry = entries_[index];
    entry.size = image.bytes.size();
    entry.crc = crc32(image.bytes.bytes());
    if (spool_ && (totalBytes_ += entry.size) > kImageBytesInMemory)
      entry.spooledAt = spool_->append(image.bytes.bytes());
    if (entry.spooledAt) image.bytes = {};
    entry.image = std::move(image);
  }

  /// Games ship one picture under several names, so equal images become one.
  void giveTo(Scene& scene) {
    const Blob spooled = spool_ ? spool_->content() : Blob();
    for (Entry& entry : entries_) {
      if (entry.spooledAt)
        entry.image.bytes = spooled.share(spooled.bytes().subspan(*entry.spooledAt, entry.size));
    }
    const auto hash = [](const Entry* entry) { return entry->crc; };
    const auto equal = [](const Entry* a, const Entry* b) {
      return a == b || (a->crc == b->crc && a->image.bytes.text() == b->image.bytes.text());
    };
    std::unordered_map<const Entry*, std::size_t, decltype(hash), decltype(equal)> byContent;
    forEachTexture(scene, [&](std::optional<level::Texture>& texture) {
      const Entry& entry = entries_[texture->image];
      if (entry.size == 0) {
        texture.reset();
        return;
      }
      const auto [found, added] = byContent.try_emplace(&entry, scene.images.size());
      if (added) scene.images.push_back({.content = entry.image});
      texture->image = found->second;
    });
  }

 private:
  struct Entry {
    EncodedImage image;
    std::size_t size = 0;
    std::uint32_t crc = 0;
    std::optional<std::size_t> spooledAt;
  };

  std::vector<Entry> entries_;
  std::optional<Spool> spool_;
  std::atomic<std::size_t> totalBytes_ = 0;
};

}  // namespace

void encodeImages(Scene& scene, const ImageLibrary& library, TextureFormat format,
                  std::span<const std::uint32_t> maxSides, const AssemblyContext& context) {
  const SizedRecipes sized = mergeCutOuts(scene, library, maxSides);
  const std::vector<std::size_t> used = usedRecipesSlowestFirst(scene, sized);
  WaitingImages images(sized.recipes.size(), context.scratchFolder);
  context.pool.forEach(used.size(), [&](std::size_t i) {
    const ImageRecipe& recipe = sized.recipes[used[i]];
    const ImageEncoding encoding{.format = format, .maxSide = sized.maxSides[used[i]]};
    try {
      EncodedImage image = encodeOnce(recipe, encoding, context.imageCache);
      image.name = recipe.name;
      images.put(used[i], std::move(image));
    } catch (const Error& error) {
      context.warnings.add(kBadImage, fmt::format("{} ({})", recipe.name, error.what()));
    }
  });
  images.giveTo(scene);
}

}  // namespace bsp_to_glb::scene
