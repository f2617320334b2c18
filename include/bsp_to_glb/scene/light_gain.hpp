#pragma once

#include <span>

#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::scene {

/// Lets baked light shine beyond white, by brightening textures and dimming their vertex colours to
/// match. `meshes` hold all primitives that use `materials`. Some may be split in two, and some
/// materials get a bright twin.
void moveLightIntoTextures(std::span<std::vector<Primitive>* const> meshes,
                           std::vector<Material>& materials, ImageLibrary& images,
                           ThreadPool& pool);

}  // namespace bsp_to_glb::scene
