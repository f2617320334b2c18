#include "bsp_to_glb/convert/conversion.hpp"

#include <algorithm>

#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/convert/build_info.hpp"
#include "bsp_to_glb/convert/mistakes.hpp"
#include "bsp_to_glb/convert/output_plan.hpp"
#include "bsp_to_glb/convert/overwrites.hpp"
#include "bsp_to_glb/convert/size_advice.hpp"
#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/output/image_output.hpp"

namespace bsp_to_glb::convert {
namespace {

using output::flag::kOut;

constexpr WarningKind kMissingMaterials{"missingMaterials", "materials were not found"};
constexpr WarningKind kMissingTextures{"missingTextures", "textures were not found"};
constexpr WarningKind kMissingModels{"missingModels", "models were not found"};
constexpr WarningKind kMissingSounds{"missingSounds", "sounds were not found"};
constexpr WarningKind kMissingParticles{"missingParticles", "particle systems were not found"};

constexpr WarningKind kNothingDrawn{
    "nothingDrawn", "the scene is empty: the map has nothing that is drawn when it starts"};

bool showsAnything(const level::Level& level) {
  const auto isShown = [](const level::Node& node) {
    return !node.hidden && node.group != level::Group::Sky;
  };
  return std::any_of(level.nodes.begin(), level.nodes.end(),
                     [&](const level::Node& node) { return node.model && isShown(node); }) ||
         std::any_of(level.surfaces.begin(), level.surfaces.end(),
                     [&](const level::Surface& surface) {
                       return !surface.mesh.triangles.empty() && isShown(level.nodes[surface.node]);
                     });
}

const WarningKind& warningOf(const level::MissingAsset& asset) {
  if (asset.kind == "material") return kMissingMaterials;
  if (asset.kind == "sound") return kMissingSounds;
  if (asset.kind == "particles") return kMissingParticles;
  return asset.kind == "texture" ? kMissingTextures : kMissingModels;
}

std::vector<Path> inputFiles(const Request& request, const assets::Mounts& mounts) {
  const Settings& settings = request.settings;
  std::vector<Path> inputs = assets::findLumpPatches(mounts.files(), request.input);
  inputs.push_back(assets::fileOnDisk(mounts.files(), request.input));
  inputs.insert(inputs.end(), settings.importer.qsmatFiles.begin(),
                settings.importer.qsmatFiles.end());
  inputs.insert(inputs.end(), settings.importer.animationsFrom.begin(),
                settings.importer.animationsFrom.end());
  if (settings.output.schematic.blockMap) inputs.push_back(*settings.output.schematic.blockMap);
  if (settings.mounts.plan) inputs.push_back(*settings.mounts.plan);
  if (settings.output.atlasDescription) inputs.push_back(*settings.output.atlasDescription);
  for (const assets::Mount& mount : mounts.all()) inputs.push_back(mount.location);
  return inputs;
}

std::vector<Stage> stagesAfter(Stage stage) {
  if (stage == Stage::Input) return {Stage::Faces, Stage::Materials};
  if (stage == Stage::Faces) return {Stage::Scene};
  return {};
}

void refuseWarnings(const Warnings& warnings) {
  std::string all;
  for (const WarningGroup& group : warnings.groups())
    all += (all.empty() ? "" : "; ") + describe(group);
  if (!all.empty()) fail("--strict allows no warning, but {}", all);
}

/// Whether a stage, or one after it, has work for a job. A scene also needs the materials.
bool isWanted(Stage stage, const output::Job& job) {
  if (stage == Stage::Materials && job.writes(kOut)) return true;
  for (const OutputKind& kind : outputTable()) {
    if (kind.stage == stage && job.writes(kind.flag)) return true;
  }
  const std::vector<Stage> later = stagesAfter(stage);
  return std::any_of(later.begin(), later.end(), [&](Stage next) { return isWanted(next, job); });
}

}  // namespace

Result Conversion::run() {
  refuseBadOutputs();
  return convertAndCommit(assets::readMapFile(environment_.mounts.files(), request_.input));
}

Result Conversion::run(const Blob& file) {
  refuseBadOutputs();
  return convertAndCommit(file);
}

void Conversion::refuseBadOutputs() const {
  const FileSource& files = environment_.mounts.files();
  refuseOverwrites(files, inputFiles(request_, environment_.mounts), outputFiles(request_));
  requireNewFolders(files, request_.outputs);
}

Result Conversion::convertAndCommit(const Blob& file) {
  Result result = within(request_.input.string(), [&] {
    std::optional<Result> converted;
    try {
      converted = convert(file);
    } catch (const Error&) {
      refuseChangedFiles(file);  // that is then the true cause
      throw;
    }
    refuseChangedFiles(file);
    return std::move(*converted);
  });
  result.files =
      environment_.timings.measure("rename files", [&] { return environment_.sink.commit(); });
  result.kind = input_->kind();
  if (result.presentation) noteLargeGlb(request_, result.kind, result.files, environment_.warnings);
  return result;
}

Result Conversion::convert(const Blob& file) {
  open(file);
  if (isTexture(input_->kind())) return convertTexture();
  unpackAndWrite();
  Result result = summarise();
  warnOfMissingAssets(result);
  // A model may hold nothing but animations.
  if (result.presentation && !isModel(input_->kind()) && !showsAnything(input_->level()))
    environment_.warnings.note(kNothingDrawn);
  if (request_.settings.strict) refuseWarnings(environment_.warnings);
  return result;
}

Result Conversion::convertTexture() const {
  environment_.timings.measure("image", [&] { output::writeImageFile(*job_, outputs_.at(kOut)); });
  if (request_.settings.strict) refuseWarnings(environment_.warnings);
  return {.preset = job_->preset()};
}

void Conversion::refuseChangedFiles(const Blob& file) const {
  const FileSource& files = environment_.mounts.files();
  if (files.hasChanged(file.bytes()))
    fail(ErrorKind::Io, "the file changed while it was being converted; run again");
  // Only a run that has mounts can have read from them.
  const assets::MapFiles* assets = job_ && job_->writes(kOut) && !environment_.mounts.all().empty()
                                       ? input_->gameFiles()
                                       : nullptr;
  if (assets == nullptr) return;
  for (const std::string& path : assets->externalLookups()) {
    const assets::AssetFile* asset = assets->open(path);
    if (asset != nullptr && files.hasChanged(asset->content().bytes())) {
      fail(ErrorKind::Io, "{} changed while the map was being converted; run again", path);
    }
  }
}

void Conversion::open(const Blob& file) {
  input_ = importers::openInput(file, {.path = request_.input,
                                       .options = request_.settings.importer,
                                       .mounts = environment_.mounts,
                                       .pool = environment_.pool,
                                       .timings = environment_.timings,
                                       .warnings = environment_.warnings,
                                       .modelCache = environment_.modelCache,
                                       .nearbyFiles = environment_.nearbyFiles});
  outputs_ = outputsFor(input_->kind(), request_);
  noteMistakes(input_->kind(), request_, environment_.warnings);
  job_.emplace(output::Job::Setup{.input = *input_,
                                  .options = request_.settings.output,
                                  .paths = outputs_,
                                  .generator = nameAndVersion(),
                                  .sink = environment_.sink,
                                  .figures = figures_,
                                  .imageCache = environment_.imageCache});
}

void Conversion::unpackAndWrite() const {
  const importers::source::SourceMap* source = input_->asSourceMap();
  if (source == nullptr) {
    runStage(Stage::Input);
    return;
  }
  std::vector<bsp::Lump> lumps;
  for (const OutputKind& kind : outputTable()) {
    if (kind.lumps == nullptr || !job_->writes(kind.flag)) continue;
    for (const bsp::Lump lump : kind.lumps(*job_)) lumps.push_back(lump);
  }
  sortDistinct(lumps);
  // The light often takes longer to unpack than all else together, and few steps wait for it.
  const auto light = std::partition(lumps.begin(), lumps.end(), [](bsp::Lump lump) {
    return lump != bsp::Lump::Lighting && lump != bsp::Lump::LightingHdr;
  });
  const bool isLightPacked = light != lumps.end() && source->lumps().isCompressed(*light);
  ThreadPool& pool = environment_.pool;
  const auto unpackLight = [&] { source->lumps().unpack({light, lumps.end()}, pool); };
  const auto write = [&] {
    environment_.timings.measure("unpack lumps", [&] {
      source->lumps().unpack({lumps.begin(), light}, pool);
    });
    // The later stages come to need the light, so the writers that do not go first.
    runStage(Stage::Input, /*writersFirst=*/isLightPacked);
  };
  if (isLightPacked) {
    pool.run({[&] { environment_.timings.measure("unpack light", unpackLight); }, write});
  } else {
    write();
  }
}

/// Makes what the stage's writers share. Then they and the later stages run side by side.
void Conversion::runStage(Stage stage, bool writersFirst) const {
  prepareStage(stage);
  std::vector<ThreadPool::Task> tasks;
  for (const Stage next : stagesAfter(stage)) {
    if (isWanted(next, *job_)) tasks.emplace_back([this, next] { runStage(next); });
  }
  for (const OutputKind& kind : outputTable()) {
    if (kind.stage != stage || !job_->writes(kind.flag)) continue;
    const Writer write = kind.flag == kOut ? formatOf(request_).write : kind.write;
    if (write == nullptr) continue;
    tasks.emplace(kind.goesFirst ? tasks.begin() : tasks.end(), [this, &kind, write] {
      environment_.timings.measure(kind.timing, [&] { write(*job_, outputs_.at(kind.flag)); });
    });
  }
  if (writersFirst) std::reverse(tasks.begin(), tasks.end());
  environment_.pool.run(tasks);
}

void Conversion::prepareStage(Stage stage) const {
  const importers::source::SourceMap* source = input_->asSourceMap();
  const bool isData = job_->preset() == Preset::Data;
  switch (stage) {
    case Stage::Input:
      break;
    case Stage::Faces:
      if (source != nullptr) source->faces();
      if (isData) job_->atlasMapping();
      break;
    case Stage::Scene:
      if (productOf(request_) == Product::Scene) {
        job_->scene();
      } else {
        input_->level();
      }
      break;
    case Stage::Materials:
      if (isData) job_->materials();
      // This parses the entities, which the scene needs next, while the faces are decoded.
      if (source != nullptr) source->lumps().placedModels();
      job_->checkEntityText();
      break;
  }
}

Result Conversion::summarise() const {
  Result result{.preset = job_->preset(),
                .sharedTextures = figures_.sharedTextures,
                .statistics = figures_.statistics,
                .facts = figures_.facts,
                .gameMode = figures_.gameMode};
  if (!job_->writes(kOut)) return result;
  if (result.preset != Preset::Data) {
    result.missingAssets = input_->level().missing;
    result.searchPath = input_->searchPath();
    sortDistinct(result.missingAssets);
  }
  if (productOf(request_) != Product::Scene) return result;

  const auto& [scene, presentation] = job_->scene();
  result.figures = output::measure(scene);
  if (result.preset == Preset::Data) {
    result.statistics.render = output::renderStatistics(
        scene, job_->source().faces(), job_->props(), job_->materials(), figures_.textures);
    for (const assets::MaterialTable::Unresolved& asset : job_->materials().unresolved) {
      result.missingAssets.push_back({.kind = asset.kind == "vmt" ? "material" : "texture",
                                      .path = toLower(asset.lookupPath)});
    }
  } else {
    result.presentation = presentation;
    result.statistics.render = output::sceneStatistics(result.figures, presentation);
  }
  sortDistinct(result.missingAssets);
  return result;
}

/// A run that wants only geometry, and was given no game, lacks nothing.
void Conversion::warnOfMissingAssets(const Result& result) const {
  const bool wantsAssets = request_.settings.output.preset != Preset::Data ||
                           request_.outputs.contains(output::flag::kMaterialManifest) ||
                           request_.outputs.contains(output::flag::kTextureFolder) ||
                           !environment_.mounts.all().empty();
  if (!wantsAssets) return;
  for (const level::MissingAsset& asset : result.missingAssets)
    environment_.warnings.add(warningOf(asset), asset.path);
}

}  // namespace bsp_to_glb::convert
