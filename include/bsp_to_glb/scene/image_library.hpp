#pragma once

#include <functional>
#include <map>

#include "bsp_to_glb/core/bounded_cache.hpp"
#include "bsp_to_glb/core/image.hpp"
#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/core/warnings.hpp"
#include "bsp_to_glb/scene/scene.hpp"
#include "bsp_to_glb/scene/scene_options.hpp"

namespace bsp_to_glb::scene {

/// How to make an image. It is made only if a material that is drawn uses it.
struct ImageRecipe {
  /// Equal for equal pixels within one map: the files that it is made from, and how.
  std::string name;
  /// May run on any thread. It may return a larger image than `maxTextureSize`, or throw.
  std::function<Image()> paint;
  /// Roughly its pixels, so that the largest starts first.
  std::size_t cost = 0;
  bool keepsAlpha = false;
  /// Never shrunk, and never a JPEG.
  bool exact = false;
  /// Equal for equal pixels in any map. An image without it is not kept for other maps.
  std::function<std::string()> identity = nullptr;
};

/// For the maps of one run, which have the same `SceneOptions`.
using ImageCache = BoundedCache<EncodedImage>;

class ImageLibrary {
 public:
  /// A name that was added before gives that image again, with alpha if either user needs it.
  std::size_t add(ImageRecipe recipe);

  /// `cache` must outlive this.
  void useCache(ImageCache& cache) { cache_ = &cache; }

  /// Fills `scene.images` with the distinct images that its materials use, and renumbers their
  /// textures, which until now count recipes. An image that fails is dropped with a warning.
  void encodeInto(Scene& scene, const SceneOptions& options, ThreadPool& pool,
                  Warnings& warnings) const;

 private:
  std::vector<ImageRecipe> recipes_;
  std::map<std::string, std::size_t> byName_;
  ImageCache* cache_ = nullptr;
};

}  // namespace bsp_to_glb::scene
