#include "bsp_to_glb/scene/finishing.hpp"

#include "bsp_to_glb/scene/compaction.hpp"
#include "bsp_to_glb/scene/scene_images.hpp"
#include "bsp_to_glb/scene/texture_budget.hpp"

namespace bsp_to_glb::scene {

void finishScene(Scene& scene, const ImageLibrary& images, const SceneOptions& options,
                 const AssemblyContext& context) {
  std::vector<std::uint32_t> maxSides(images.size(), options.images.maxSide);
  if (options.textureBudget) {
    maxSides = context.timings.measure("  size textures", [&] {
      return fitTextureBudget(images, measureImageUse(scene, images.size(), context.pool),
                              options.images.maxSide, *options.textureBudget * 1e6);
    });
  }
  if (options.compress)
    context.timings.measure("  join meshes", [&] { compactGeometry(scene, context.pool); });
  context.timings.measure("  encode images", [&] {
    encodeImages(scene, images, options.images.format, maxSides, context);
  });
}

}  // namespace bsp_to_glb::scene
