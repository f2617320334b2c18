#include "bsp_to_glb/app/source_stages.hpp"

#include "bsp_to_glb/scene/decal_records.hpp"

namespace bsp_to_glb::app {

SourceStages::Assets::Assets(const bsp::Map& map, const Job& job)
    : files(map.isCut(bsp::Lump::Pakfile) ? Blob() : map.data(bsp::Lump::Pakfile),
            job.content.mounts,
            job.settings.preset == Preset::Data ? assets::OnBadMountedFile::Fail
                                                : assets::OnBadMountedFile::Warn,
            job.warnings),
      resolver(files, job.warnings) {}

const lighting::LightSet& SourceStages::lightSet() const {
  return lightSet_.get([&] {
    const Settings& settings = job.settings;
    return lighting::chooseLightSet(
        map, settings.atlasDescription ? lighting::LightSetChoice::None : settings.lightSet);
  });
}

const geometry::BspFaces& SourceStages::faces() const {
  const auto textureSize = [&](std::size_t material) -> std::optional<glm::uvec2> {
    const assets::Texture* texture = resolver().baseTexture(materialNames()[material]);
    if (texture == nullptr) return std::nullopt;
    return glm::uvec2(texture->header.width, texture->header.height);
  };
  return once(faces_, "decode faces",
              [&] { return geometry::BspFaces(map, lightSet().faces, textureSize); });
}

const lighting::FaceLights& SourceStages::lights() const {
  return lights_.get([&] { return lighting::FaceLights(faces(), lightSet()); });
}

const lighting::RawAtlas& SourceStages::rawAtlas() const {
  const lighting::FaceLights& lit = lights();
  return once(rawAtlas_, "pack lightmaps",
              [&] { return lighting::RawAtlas(lit, job.settings.scene.atlasWidth); });
}

const lighting::AtlasMapping& SourceStages::atlasMapping() const {
  return atlasMapping_.get([&] {
    const std::optional<Path>& path = job.settings.atlasDescription;
    if (!path) return rawAtlas().mapping(faces().size());
    const Blob text = readFile(*path);
    return lighting::matchDescribedAtlas(
        faces(), within(path->string(), [&] { return parseAtlasDescription(text.text()); }));
  });
}

const bsp::PropReferences& SourceStages::props() const {
  return props_.get([&] { return bsp::findPropReferences(map); });
}

const assets::MaterialResolver& SourceStages::resolver() const {
  return assets_.get([&] { return std::make_unique<Assets>(map, job); })->resolver;
}

const std::vector<std::string>& SourceStages::materialNames() const {
  return materialNames_.get([&] {
    return job.outputs.decals ? scene::materialNamesWithDecals(map) : bsp::materialNames(map);
  });
}

const assets::MaterialTable& SourceStages::materials() const {
  using Depth = assets::MaterialTable::Depth;
  const Depth depth = job.outputs.materialManifest ? Depth::Manifest
                      : job.outputs.textureFolder  ? Depth::Textures
                                                   : Depth::Names;
  return once(materials_, "resolve materials", [&] {
    return assets::buildMaterialTable(materialNames(), depth, resolver(), job.pool, job.warnings);
  });
}

}  // namespace bsp_to_glb::app
