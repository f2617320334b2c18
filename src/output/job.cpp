#include "bsp_to_glb/output/job.hpp"

#include "bsp_to_glb/importers/source_bsp/decal_records.hpp"
#include "bsp_to_glb/output/data/data_scene.hpp"
#include "bsp_to_glb/output/schematic/voxels.hpp"
#include "bsp_to_glb/output/shared_textures.hpp"
#include "bsp_to_glb/output/sidecars/entities.hpp"
#include "bsp_to_glb/scene/model_scene.hpp"

namespace bsp_to_glb::output {

std::optional<Path> Job::pathOf(std::string_view flag) const {
  const auto found = setup_.paths.find(flag);
  if (found == setup_.paths.end()) return std::nullopt;
  return found->second;
}

Preset Job::preset() const {
  const bool lacksLumps = options().preset == Preset::Data && input().asSourceMap() == nullptr;
  return lacksLumps ? Preset::Scene : options().preset;
}

const level::Level& Job::level() const {
  if (!options().schematic.showsVoxels) return input().level();
  return voxelLevel_.get(
      [&] { return levelOf(voxelise(input(), options().schematic), input().level(), pool()); });
}

const scene::AssembledScene& Job::scene() const {
  return scene_.get([&] { return preset() == Preset::Data ? buildDataScene() : assembleLevel(); });
}

scene::AssembledScene Job::buildDataScene() const {
  scene::Scene built = timings().measure("triangulate", [&] {
    return output::buildDataScene(source().faces(), atlasMapping(), props(), pool());
  });
  built.materials = describeMaterials(materialDescriptions());
  return {.scene = std::move(built)};
}

scene::AssembledScene Job::assembleLevel() const {
  const level::Level& shown = level();
  scene::AssembledScene assembled = timings().measure("assemble scene", [&] {
    const auto assemble = showsModel() ? scene::assembleModel : scene::assemble;
    const std::optional<Path> out = pathOf(flag::kOut);
    return assemble(shown, options().scene,
                    {.pool = pool(),
                     .warnings = warnings(),
                     .timings = timings(),
                     .imageCache = setup_.imageCache,
                     .scratchFolder = out ? sink().scratchFolder(*out) : std::nullopt});
  });
  if (const std::optional<Path>& folder = options().sharedTextureFolder) {
    figures().sharedTextures = shareTextures(assembled.scene, setup_.paths.at(flag::kOut), *folder,
                                             files(), sink(), pool());
  }
  return assembled;
}

void Job::checkEntityText() const {
  entityTextChecked_.get([&] {
    const EntityList& entities = input().entities();
    // One pass over a whole lump is much faster than one for each key and value.
    const bool isSound = input().asSourceMap() != nullptr &&
                         isUtf8(source().lumps().data(bsp::Lump::Entities).text());
    if (!isSound) warnOfForeignText(entities, warnings());
    return true;
  });
}

const RawAtlas& Job::rawAtlas() const {
  return rawAtlas_.get([&] {
    const importers::source::FaceLights& lights = source().lights();
    return timings().measure("pack lightmaps",
                             [&] { return RawAtlas(lights, options().scene.atlasWidth); });
  });
}

const AtlasMapping& Job::atlasMapping() const {
  return atlasMapping_.get([&] {
    const std::optional<Path>& path = options().atlasDescription;
    if (!path) return rawAtlas().mapping(source().faces().size());
    const Blob text = files().read(*path);
    return matchDescribedAtlas(source().faces(), within(path->string(), [&] {
                                 return parseAtlasDescription(text.text());
                               }));
  });
}

const bsp::PropReferences& Job::props() const {
  return props_.get([&] { return bsp::findPropReferences(source().lumps()); });
}

const std::vector<std::string>& Job::materialNames() const {
  return materialNames_.get([&] {
    const bsp::Map& map = source().lumps();
    const bool hasDecals = writes(flag::kDecals) || options().contract == assets::Contract::Head;
    return hasDecals ? importers::source::materialNamesWithDecals(map) : bsp::materialNames(map);
  });
}

const assets::MaterialTable& Job::materialDescriptions() const {
  if (!writes(flag::kTextureFolder) && !writes(flag::kMaterialManifest)) return materials();
  return materialDescriptions_.get([&] {
    return assets::buildMaterialTable(materialNames(), assets::MaterialTable::Depth::Names,
                                      source().resolver(), pool(), warnings(), options().contract);
  });
}

const assets::MaterialTable& Job::materials() const {
  return materials_.get([&] {
    using Depth = assets::MaterialTable::Depth;
    Depth depth = Depth::Names;
    if (writes(flag::kTextureFolder)) depth = Depth::Textures;
    if (writes(flag::kMaterialManifest)) depth = Depth::Manifest;
    return timings().measure("resolve materials", [&] {
      return assets::buildMaterialTable(materialNames(), depth, source().resolver(), pool(),
                                        warnings(), options().contract);
    });
  });
}

}  // namespace bsp_to_glb::output
