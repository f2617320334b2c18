#pragma once

#include "bsp_to_glb/core/bounded_cache.hpp"
#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/core/warnings.hpp"
#include "bsp_to_glb/image/encoding.hpp"
#include "bsp_to_glb/image/image_library.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::scene {

/// Encoded images for the maps of one run, by the content of their files.
using ImageCache = BoundedCache<EncodedImage>;

/// Fills `scene.images` with the distinct images that its materials use, and renumbers their
/// textures, which until now count the recipes of `library`. An image that fails is dropped with a
/// warning. `cache` may be null.
void encodeImages(Scene& scene, const ImageLibrary& library, const ImageEncoding& encoding,
                  ImageCache* cache, ThreadPool& pool, Warnings& warnings);

}  // namespace bsp_to_glb::scene
