#include "bsp_to_glb/app/source_conversion.hpp"

#include "bsp_to_glb/app/build_info.hpp"
#include "bsp_to_glb/app/campaign/batch.hpp"
#include "bsp_to_glb/app/map_input.hpp"
#include "bsp_to_glb/app/output_plan.hpp"
#include "bsp_to_glb/app/scene_output.hpp"
#include "bsp_to_glb/app/source_stages.hpp"
#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/geometry/bsp_tree.hpp"
#include "bsp_to_glb/output/collision_sidecar.hpp"
#include "bsp_to_glb/output/data_extras.hpp"
#include "bsp_to_glb/output/decal_sidecar.hpp"
#include "bsp_to_glb/output/entity_sidecar.hpp"
#include "bsp_to_glb/output/lightmap_sidecar.hpp"
#include "bsp_to_glb/output/material_manifest.hpp"
#include "bsp_to_glb/output/pak_export.hpp"
#include "bsp_to_glb/output/physics_sidecar.hpp"
#include "bsp_to_glb/output/visibility_sidecar.hpp"
#include "bsp_to_glb/scene/colliders.hpp"
#include "bsp_to_glb/scene/data_scene.hpp"
#include "bsp_to_glb/scene/source/compiled_map.hpp"

namespace bsp_to_glb::app {
namespace {

using bsp::Lump;

constexpr WarningKind kCutShort{
    "mapCutShort", "the file is cut short, as by an unfinished download, and these are missing"};
constexpr WarningKind kNoLight{"noLightmaps", "no face has a lightmap, so the atlas is empty"};

class SourceConversion : SourceStages {
 public:
  using SourceStages::SourceStages;

  /// The pipeline. Each line's tasks run side by side, and only those of outputs that were asked
  /// for. A task starts the stages that it needs: see `SourceStages`.
  void run() {
    if (out_.pakFolder) pakFolder_.emplace(*out_.pakFolder);
    job.timings.measure("unpack lumps", [&] { map.unpack(neededLumps(), job.pool); });
    runWanted({{out_.glb, "", &SourceConversion::writeGeometry},
               {out_.glb, "", &SourceConversion::writeMaterials},
               {out_.collision, "collision", &SourceConversion::writeCollision},
               {out_.physicsManifest, "physics", &SourceConversion::writePhysics},
               {out_.pakFolder, "pakfile", &SourceConversion::writePak},
               {out_.entities, "entities", &SourceConversion::writeEntities},
               {out_.props, "props", &SourceConversion::writeProps}});
    if (out_.glb && isData()) reportOnData();
    if (job.batch == nullptr) return;
    noteLevelChanges(map.entities(), job);
    noteAssets(resolver().files(), job);
  }

 private:
  struct Task {
    const std::optional<Path>& output;
    std::string_view stage;  // empty for one that only starts others
    void (SourceConversion::*work)();
  };

  void runWanted(std::initializer_list<Task> tasks) {
    std::vector<ThreadPool::Task> wanted;
    for (const Task& task : tasks) {
      if (!task.output) continue;
      wanted.emplace_back([&] {
        const auto work = [&] { (this->*task.work)(); };
        task.stage.empty() ? work() : job.timings.measure(task.stage, work);
      });
    }
    job.pool.run(wanted);
  }

  bool isData() const { return job.settings.preset == Preset::Data; }

  std::vector<Lump> neededLumps() const {
    std::vector<Lump> lumps;
    const auto addIf = [&](const std::optional<Path>& output, const std::vector<Lump>& more) {
      if (output) lumps.insert(lumps.end(), more.begin(), more.end());
    };
    if (out_.glb) lumps.push_back(lightSet().faces);
    const bool isScene = out_.glb && !isData();
    if ((out_.lightmapAtlas || isScene) && lightSet().lighting)
      lumps.push_back(*lightSet().lighting);
    if (isScene) addIf(out_.glb, geometry::BspTree::lumps());
    addIf(out_.glb, geometry::BspFaces::lumps());
    addIf(out_.visibility, geometry::BspTree::lumps());
    addIf(out_.visibility, {Lump::Visibility, Lump::LeafFaces});
    addIf(out_.collision, geometry::BspTree::lumps());
    addIf(out_.collision, {Lump::Brushes, Lump::BrushSides, Lump::LeafBrushes, Lump::PhysCollide});
    addIf(out_.physicsManifest, {Lump::PhysCollide});
    sortDistinct(lumps);
    return lumps;
  }

  void writeGeometry() {
    faces();
    if (isData()) atlasMapping();
    if ((out_.lightmapAtlas || out_.lightmapManifest) && lights().all().empty()) {
      job.warnings.add(kNoLight);
    }
    runWanted(
        {{out_.glb, "", &SourceConversion::writeScene},
         {out_.lightmapAtlas, "lightmap atlases", &SourceConversion::writeAtlases},
         {out_.decals, "decals", &SourceConversion::writeDecals},
         {out_.lightmapManifest, "lightmap manifest", &SourceConversion::writeAtlasManifest}});
  }

  void writeScene() {
    isData() ? buildDataScene() : buildPresentedScene();
    runWanted({{out_.glb, "glb", &SourceConversion::writeGlb},
               {out_.visibility, "visibility", &SourceConversion::writeVisibility}});
  }

  void buildDataScene() {
    scene_.scene = job.timings.measure("triangulate", [&] {
      return scene::buildDataScene(faces(), atlasMapping(), props(), job.pool);
    });
    scene_.scene.materials = scene::describeMaterials(materials());
  }

  void buildPresentedScene() {
    const lighting::FaceLights noLight(faces(), {lightSet().faces, std::nullopt});
    const scene::source::CompiledMap source{
        faces(),
        isBakedWithoutLights(lights(), map) ? noLight : lights(),
        resolver(),
        materialNames().size(),
        job.settings.scene,
        job.pool,
        job.batch != nullptr ? &job.batch->models : nullptr};
    scene_ =
        assembleLevel(job.timings.measure("build level", [&] { return buildLevel(source); }), job);
    if (job.settings.brushes.collisionMeshes) {
      addColliders(scene_.scene, scene::findColliders(faces()), scene_.presentation.scale);
    }
  }

  void writeGlb() {
    if (!isData()) return stageScene(scene_, map.entities(), "compiled Valve BSP", job);
    if (writesObj(out_)) return stageObj(scene_.scene, map.entities(), job);
    const output::PropsSidecar propsSidecar(map, props());
    const output::DataExtras extras(faces(), materials(), propsSidecar,
                                    out_.visibility.has_value());
    job.files.write(*out_.glb, [&](const StagedFiles::Append& append) {
      output::writeGlb(scene_.scene, extras, {nameAndVersion()}, job.pool, append);
    });
  }

  void writeVisibility() {
    job.files.writeJson(*out_.visibility, [&](JsonWriter& json) {
      output::writeVisibilitySidecar(json, faces(), scene_.scene);
    });
  }

  void writeAtlases() {
    output::stageAtlases(rawAtlas(), *out_.lightmapAtlas, job.files, job.pool);
  }

  void writeAtlasManifest() {
    job.files.writeJson(*out_.lightmapManifest, [&](JsonWriter& json) {
      output::writeLightmapManifest(json, rawAtlas(), faces(), *out_.lightmapManifest,
                                    out_.lightmapAtlas);
    });
  }

  void writeDecals() {
    const std::vector<scene::DecalRecord> records = scene::placeDecals(
        faces(), materialNames(), resolver(), scene::UnknownSurfaces::Refuse, job.pool);
    job.files.writeJson(*out_.decals, [&](JsonWriter& json) {
      output::writeDecalSidecar(json, records, materialNames(), faces(), atlasMapping());
    });
  }

  void writeMaterials() {
    if (isData()) materials();
    map.placedModels();
    warnOfForeignText();
    runWanted(
        {{out_.textureFolder, "textures", &SourceConversion::writeTextures},
         {out_.materialManifest, "material manifest", &SourceConversion::writeMaterialManifest}});
  }

  void writeTextures() {
    textures_ = output::stageTexturePackage(
        materials(),
        {*out_.textureFolder, job.settings.textureSelection, out_.textureManifest.has_value()},
        job.files, job.pool);
    if (!out_.textureManifest) return;
    job.files.writeJson(*out_.textureManifest,
                        [&](JsonWriter& json) { output::writeTextureManifest(json, textures_); });
  }

  void writeMaterialManifest() {
    job.files.writeJson(*out_.materialManifest, [&](JsonWriter& json) {
      output::writeMaterialManifest(json, materials(), out_.textureFolder.has_value());
    });
  }

  void writeCollision() {
    if (!out_.glb && !out_.entities) warnOfForeignText();
    job.files.writeJson(*out_.collision, [&](JsonWriter& json) {
      statistics_.collision = output::writeCollisionSidecar(json, map);
    });
  }

  void writePhysics() {
    const std::vector<phy::Model> models =
        phy::readLump(map.data(Lump::PhysCollide).bytes(), job.pool, job.warnings);
    const Blob binary = output::encodePhysicsBinary(models);
    job.files.write(*out_.physicsBinary, binary.bytes());
    job.files.writeJson(*out_.physicsManifest, [&](JsonWriter& json) {
      output::writePhysicsManifest(json, models, binary.bytes(), map.version());
    });
    statistics_.staticPhysics = jsonText(
        [&](JsonWriter& json) { output::writePhysicsStats(json, output::countPhysics(models)); });
  }

  void writePak() {
    const output::PakExport pak =
        output::stagePak(map.data(Lump::Pakfile), *pakFolder_, job.files, job.pool, &job.warnings);
    statistics_.bspPak = jsonText([&](JsonWriter& json) { output::writePakManifest(json, pak); });
    job.files.writeJson(*out_.pakManifest, [&](JsonWriter& json) { json.raw(statistics_.bspPak); });
  }

  void writeEntities() {
    if (!out_.glb) warnOfForeignText();
    job.files.writeJson(*out_.entities, [&](JsonWriter& json) {
      statistics_.entityGraph = output::writeEntitySidecar(json, map.entities(), map.version());
    });
  }

  void writeProps() {
    job.files.writeJson(*out_.props,
                        [&](JsonWriter& json) { output::PropsSidecar(map, props()).write(json); });
  }

  void warnOfForeignText() const {
    const EntityList& entities = map.entities();
    if (!isUtf8(map.data(Lump::Entities).text())) output::warnOfForeignText(entities, job.warnings);
  }

  void reportOnData() {
    job.result.figures = output::measure(scene_.scene);
    statistics_.render =
        output::renderStatistics(scene_.scene, faces(), props(), materials(), textures_);
    for (const assets::MaterialTable::Unresolved& asset : materials().unresolved) {
      job.result.missingAssets.push_back(
          {asset.kind == "vmt" ? "material" : "texture", toLower(asset.lookupPath)});
    }
  }

  const OutputPaths& out_ = job.outputs;
  output::Statistics& statistics_ = job.result.statistics;
  std::optional<output::NewFolder> pakFolder_;
  scene::AssembledScene scene_{};
  output::TexturePackage textures_;
};

}  // namespace

void convertSourceMap(const Blob& file, const Job& job) {
  if (!job.settings.qsmatFiles.empty()) {
    fail(ErrorKind::Usage, "--qsmat is for Quake maps, and this is a compiled Source map");
  }
  const auto map = std::make_shared<bsp::Map>(file, job.warnings);
  for (const Path& patch : findLumpPatches(job.input)) {
    const Blob content = readFile(patch);
    within(patch.string(), [&] { map->applyPatch(content); });
  }
  for (const Lump lump : map->cutLumps()) job.warnings.add(kCutShort, std::string(lumpName(lump)));
  const auto conversion = std::make_shared<SourceConversion>(*map, job);
  conversion->run();
  job.result.workings = {map, conversion};
}

}  // namespace bsp_to_glb::app
