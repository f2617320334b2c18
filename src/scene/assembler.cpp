#include "bsp_to_glb/scene/assembler.hpp"

#include "bsp_to_glb/lighting/display_atlas.hpp"
#include "bsp_to_glb/scene/arrangement.hpp"
#include "bsp_to_glb/scene/collider_nodes.hpp"
#include "bsp_to_glb/scene/finishing.hpp"
#include "bsp_to_glb/scene/light_gain.hpp"
#include "bsp_to_glb/scene/map_animations.hpp"
#include "bsp_to_glb/scene/model_meshes.hpp"
#include "bsp_to_glb/scene/prepared_level.hpp"
#include "bsp_to_glb/scene/scene_environment.hpp"
#include "bsp_to_glb/scene/surface_merging.hpp"

namespace bsp_to_glb::scene {
namespace {

level::Texture addAtlas(ImageLibrary& images, const lighting::DisplayAtlas& atlas) {
  const ImageRecipe recipe{.name = "lightmap",
                           .decode = [&atlas](std::uint32_t) { return atlas.paint(); },
                           .exact = true};
  return level::lookupTexture(images.add(recipe));
}

std::vector<std::vector<Primitive>*> meshesOf(std::vector<MergedRegion>& regions,
                                              ModelMeshes& models) {
  std::vector<std::vector<Primitive>*> meshes;
  meshes.reserve(regions.size() + models.meshes.size() + models.groups.size());
  for (MergedRegion& region : regions) meshes.push_back(&region.primitives);
  for (std::vector<Primitive>& mesh : models.meshes) meshes.push_back(&mesh);
  for (PropGroup& group : models.groups) meshes.push_back(&group.primitives);
  return meshes;
}

}  // namespace

AssembledScene assemble(const level::Level& level, const SceneOptions& options,
                        const AssemblyContext& context) {
  ThreadPool& pool = context.pool;
  Timings& timings = context.timings;
  PreparedLevel prepared =
      timings.measure("  pose and expose", [&] { return prepare(level, options, pool); });

  ImageLibrary images = level.images;
  std::optional<lighting::DisplayAtlas> atlas;
  std::optional<level::Texture> atlasTexture;
  if (prepared.presentation.lighting == level::Lighting::Lightmap) {
    atlas.emplace(prepared.lightmaps, options.atlasWidth);
    atlasTexture = addAtlas(images, *atlas);
  }

  Scene scene;
  PassMaterials materials(level, prepared.presentation.lighting, atlasTexture, scene.materials);
  std::vector<MergedRegion> regions = timings.measure("  merge surfaces", [&] {
    return mergeSurfaces(prepared, options.chunks, atlas ? &*atlas : nullptr, materials, pool);
  });
  ModelMeshes models = timings.measure("  light props", [&] {
    return buildModelMeshes(prepared, options.instanceProps, materials, pool);
  });
  if (options.shading) {
    addEnvironment(scene, prepared, atlas ? &*atlas : nullptr, materials, images);
    scene.environment->fixedExposure = options.exposure;
    scene.environment->hasSounds = options.sounds;
  } else if (prepared.presentation.lighting == level::Lighting::Baked && level.lightmaps) {
    timings.measure("  choose gains", [&] {
      moveLightIntoTextures(meshesOf(regions, models), scene.materials, images, pool);
    });
  }
  timings.measure("  arrange nodes",
                  [&] { arrange(scene, prepared, std::move(regions), std::move(models)); });
  addColliders(scene, level.colliders, prepared.presentation.scale);
  // Freeing a large map's surfaces takes a while, so it is done beside the encoding.
  pool.run({[&] { finishScene(scene, images, options, context); },
            [&] {
              prepared.surfaces.clear();
              if (!atlas) prepared.lightmaps.clear();
            }});
  // Only now is it known which textures are there to scroll.
  timings.measure("  animate",
                  [&] { addMapAnimations(scene, level, prepared.presentation.scale); });
  return {.scene = std::move(scene), .presentation = prepared.presentation};
}

}  // namespace bsp_to_glb::scene
