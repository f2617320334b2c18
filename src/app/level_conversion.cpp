#include "bsp_to_glb/app/level_conversion.hpp"

#include "bsp_to_glb/app/campaign/batch.hpp"
#include "bsp_to_glb/app/map_input.hpp"
#include "bsp_to_glb/app/output_plan.hpp"
#include "bsp_to_glb/app/scene_output.hpp"
#include "bsp_to_glb/output/entity_sidecar.hpp"
#include "bsp_to_glb/scene/quake/bsp_colliders.hpp"
#include "bsp_to_glb/scene/quake/bsp_level.hpp"

namespace bsp_to_glb::app {
namespace {

struct Flag {
  std::optional<Path> OutputPaths::*path;
  std::string_view name;
};

constexpr std::array<Flag, 10> kSourceOnlyOutputs{{
    {&OutputPaths::lightmapAtlas, "--lightmap-atlas"},
    {&OutputPaths::lightmapManifest, "--lightmap-manifest"},
    {&OutputPaths::materialManifest, "--material-manifest"},
    {&OutputPaths::textureFolder, "--texture-output"},
    {&OutputPaths::props, "--props-out"},
    {&OutputPaths::visibility, "--visibility-out"},
    {&OutputPaths::decals, "--decal-overlays-out"},
    {&OutputPaths::collision, "--collision-out"},
    {&OutputPaths::physicsManifest, "--physics-manifest"},
    {&OutputPaths::pakFolder, "--pak-output"},
}};

void refuseSourceOnlyOutputs(std::string_view kind, const Job& job) {
  const auto refuse = [&](std::string_view flag) {
    fail(ErrorKind::Usage, "{} needs a compiled Source map, and this is a {}", flag, kind);
  };
  OutputPaths implied{.glb = job.outputs.glb};
  if (job.settings.sidecars) addSidecars(implied);
  for (const Flag& flag : kSourceOnlyOutputs) {
    const std::optional<Path>& path = job.outputs.*flag.path;
    if (path && path != implied.*flag.path) refuse(flag.name);
  }
  if (job.settings.atlasDescription) refuse("--lightmaps");
}

void writeScene(const LevelInput& input, const Job& job) {
  // The data preset's GLB describes Source's lumps. Here only its units apply.
  Settings settings = job.settings;
  if (settings.preset == Preset::Data) settings.scene.units = scene::Units::Source;
  const Job adjusted{{settings, job.content, job.pool, job.timings, job.batch},
                     job.input,
                     job.outputs,
                     job.warnings,
                     job.files,
                     job.result};
  scene::AssembledScene assembled =
      assembleLevel(job.timings.measure("build level", input.buildLevel), adjusted);
  if (input.colliders != nullptr) {
    addColliders(assembled.scene, *input.colliders, assembled.presentation.scale);
  }
  job.timings.measure("write scene",
                      [&] { stageScene(assembled, input.entities, input.kind, job); });
}

}  // namespace

void convertLevel(const LevelInput& input, const Job& job) {
  refuseSourceOnlyOutputs(input.kind, job);
  if (job.settings.brushes.collisionMeshes && input.colliders == nullptr) {
    fail(ErrorKind::Usage, "--collision-meshes needs brushes, and a {} keeps none", input.kind);
  }
  output::warnOfForeignText(input.entities, job.warnings);
  if (job.batch != nullptr) noteLevelChanges(input.entities, job);
  if (job.outputs.glb) writeScene(input, job);
  if (!job.outputs.entities) return;
  job.files.writeJson(*job.outputs.entities, [&](JsonWriter& json) {
    job.result.statistics.entityGraph =
        output::writeEntitySidecar(json, input.entities, input.bspVersion);
  });
}

assets::QuakeFiles openQuakeFiles(const Job& job) {
  // A map in pak0.pak sees what a loose one beside that file would.
  const std::optional<ArchiveMember> member = asArchiveMember(job.input);
  const Path place =
      member ? member->archive.parent_path() / Path(member->name).filename() : job.input;
  assets::QuakeFiles files(place, job.content.mounts, job.warnings);
  job.result.quakeSearchPath = files.searchPath();
  return files;
}

void convertQuakeBsp(const Blob& file, const Job& job) {
  constexpr std::array<std::string_view, 3> kKinds{"compiled Quake BSP", "compiled GoldSrc BSP",
                                                   "compiled Quake II BSP"};
  const quake::Bsp bsp = quake::readBsp(file);
  const bool hasBrushes = bsp.family == quake::Family::Quake2;
  std::vector<scene::Collider> colliders;
  const auto buildLevel = [&] {
    if (job.settings.brushes.collisionMeshes) colliders = scene::findQuake2Colliders(bsp);
    const assets::QuakeFiles files = openQuakeFiles(job);
    return scene::buildQuakeLevel(bsp, {files, job.settings.qsmatFiles, job.warnings},
                                  job.settings.scene, job.pool);
  };
  convertLevel({kKinds[static_cast<std::size_t>(bsp.family)], bsp.entities, bsp.version, buildLevel,
                hasBrushes ? &colliders : nullptr},
               job);
}

}  // namespace bsp_to_glb::app
