#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bsp_to_glb/assets/material_table.hpp"
#include "bsp_to_glb/core/lazy.hpp"
#include "bsp_to_glb/core/output_sink.hpp"
#include "bsp_to_glb/formats/bsp/prop_references.hpp"
#include "bsp_to_glb/importers/input.hpp"
#include "bsp_to_glb/importers/source_bsp/source_map.hpp"
#include "bsp_to_glb/output/data/raw_atlas.hpp"
#include "bsp_to_glb/output/data/statistics.hpp"
#include "bsp_to_glb/output/output_options.hpp"
#include "bsp_to_glb/scene/assembler.hpp"

namespace bsp_to_glb::output {

/// One line of a run's summary.
struct Fact {
  std::string_view label;
  std::string text;
};

/// What writers tell of their work besides their files. Each member has one writer.
struct Figures {
  Statistics statistics;
  TextureCounts textures;
  /// The images in the shared folder that the GLB uses, whether this job wrote them or found them.
  std::vector<Path> sharedTextures;
  /// Of a main output that is no scene.
  std::vector<Fact> facts;
  /// Of a page in a site.
  std::string gameMode;
};

/// What a writer is given: one input, where its outputs go, and all that several outputs derive
/// from the input. Each of those products is made once, when a writer first asks for it. Any thread
/// may ask.
class Job {
 public:
  /// All of it must outlive the job.
  struct Setup {
    const importers::Input& input;
    const OutputOptions& options;
    const OutputPaths& paths;
    /// The program's name and version, for files that record them.
    std::string generator;
    OutputSink& sink;
    Figures& figures;
    /// Shared by the maps of a campaign, or null.
    scene::ImageCache* imageCache = nullptr;
  };

  explicit Job(Setup setup) : setup_(std::move(setup)) {}

  const importers::Input& input() const { return setup_.input; }
  const OutputOptions& options() const { return setup_.options; }
  const std::string& generator() const { return setup_.generator; }
  OutputSink& sink() const { return setup_.sink; }
  Figures& figures() const { return setup_.figures; }
  const FileSource& files() const { return input().context().mounts.files(); }
  ThreadPool& pool() const { return input().context().pool; }
  Timings& timings() const { return input().context().timings; }
  Warnings& warnings() const { return input().context().warnings; }

  bool writes(std::string_view flag) const { return setup_.paths.contains(flag); }
  std::optional<Path> pathOf(std::string_view flag) const;

  /// The data preset describes Source's lumps, so any other input gets the scene preset.
  Preset preset() const;
  /// What a scene or a picture is made from: the input's level, or that as blocks.
  const level::Level& level() const;
  /// Whether that is one model, and no place to be in.
  bool showsModel() const { return isModel(input().kind()) && !options().schematic.showsVoxels; }
  /// What the GLB shows. The data preset has a builder of its own, and no presentation.
  const scene::AssembledScene& scene() const;
  /// Warns, once, of entities whose text JSON cannot hold as it is.
  void checkEntityText() const;

  // The rest is only for outputs whose row in the table asks for a compiled Source map.
  const importers::source::SourceMap& source() const { return *input().asSourceMap(); }
  const RawAtlas& rawAtlas() const;
  const AtlasMapping& atlasMapping() const;
  const bsp::PropReferences& props() const;
  /// Those of texdata, and those of decals if the decal sidecar or the contract asks for them.
  const std::vector<std::string>& materialNames() const;
  const assets::MaterialTable& materials() const;
  /// The same without textures and hashes, which the GLB need not wait for.
  const assets::MaterialTable& materialDescriptions() const;

 private:
  scene::AssembledScene buildDataScene() const;
  scene::AssembledScene assembleLevel() const;

  Setup setup_;
  Lazy<level::Level> voxelLevel_;
  Lazy<scene::AssembledScene> scene_;
  Lazy<bool> entityTextChecked_;
  Lazy<RawAtlas> rawAtlas_;
  Lazy<AtlasMapping> atlasMapping_;
  Lazy<bsp::PropReferences> props_;
  Lazy<std::vector<std::string>> materialNames_;
  Lazy<assets::MaterialTable> materials_;
  Lazy<assets::MaterialTable> materialDescriptions_;
};

}  // namespace bsp_to_glb::output
