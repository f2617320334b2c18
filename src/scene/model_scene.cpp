#include "bsp_to_glb/scene/model_scene.hpp"

namespace bsp_to_glb::scene {

AssembledScene assembleModel(const level::Level& level, const SceneOptions& options,
                             ImageCache* cache, ThreadPool& pool, Warnings& warnings) {
  return assemble(level, options, cache, pool, warnings);
}

}  // namespace bsp_to_glb::scene
