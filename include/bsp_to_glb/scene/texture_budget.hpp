#pragma once

#include <span>
#include <vector>

#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/image/image_library.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::scene {

/// How much of a scene shows one image.
struct ImageUse {
  /// Whether any material names it.
  bool used = false;
  /// Of all triangles that show it, in the scene's units. Those that matter less count in part.
  double area = 0;
  /// The same in texture coordinates, where 1 is one repeat of the image.
  double repeats = 0;
};

/// For each of the `imageCount` images that the scene's textures count.
std::vector<ImageUse> measureImageUse(const Scene& scene, std::size_t imageCount, ThreadPool& pool);

/// The longest side of each image, at most `maxSide`, such that those in use have at most `pixels`
/// in all, or one each. Exact images, such as the lightmap, keep their size and are not counted.
std::vector<std::uint32_t> fitTextureBudget(const ImageLibrary& images,
                                            std::span<const ImageUse> uses, std::uint32_t maxSide,
                                            double pixels);

}  // namespace bsp_to_glb::scene
