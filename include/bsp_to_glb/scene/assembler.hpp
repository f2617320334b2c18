#pragma once

#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/core/warnings.hpp"
#include "bsp_to_glb/level/level.hpp"
#include "bsp_to_glb/scene/scene.hpp"
#include "bsp_to_glb/scene/scene_images.hpp"
#include "bsp_to_glb/scene/scene_options.hpp"

namespace bsp_to_glb::scene {

struct AssembledScene {
  Scene scene;
  Presentation presentation;
};

/// Poses, lights, merges and arranges a level, and encodes its images. `cache` may be null.
AssembledScene assemble(const level::Level& level, const SceneOptions& options, ImageCache* cache,
                        ThreadPool& pool, Warnings& warnings);

}  // namespace bsp_to_glb::scene
