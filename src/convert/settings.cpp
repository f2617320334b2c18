#include "bsp_to_glb/convert/settings.hpp"

namespace bsp_to_glb::convert {

Settings defaultsOf(Preset preset) {
  Settings settings{.output = {.preset = preset}};
  if (preset == Preset::Data) {
    // A pipeline wants the map's own numbers, from the files that it named and no others.
    settings.mounts.searchAroundMap = false;
    settings.importer.onBadMountedFile = assets::OnBadMountedFile::Fail;
    settings.importer.onMalformedFace = importers::OnMalformedFace::Fail;
    settings.output.scene.units = scene::Units::Source;
  }
  if (preset == Preset::Web) {
    scene::SceneOptions& scene = settings.output.scene;
    scene.lighting = level::Lighting::Lightmap;
    scene.images.format = TextureFormat::Webp;
    scene.textureBudget = 64;
    scene.compress = true;
    scene.instanceProps = true;
    scene.shading = true;
  }
  return settings;
}

}  // namespace bsp_to_glb::convert
