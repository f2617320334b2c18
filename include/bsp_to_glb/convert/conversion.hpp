#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "bsp_to_glb/convert/output_table.hpp"
#include "bsp_to_glb/output/job.hpp"
#include "bsp_to_glb/output/scene_figures.hpp"

namespace bsp_to_glb::convert {

/// What a conversion works with. All of it must outlive the conversion.
struct Environment {
  /// Every file is read through the mounts' source of files.
  const assets::Mounts& mounts;
  OutputSink& sink;
  ThreadPool& pool;
  Timings& timings;
  Warnings& warnings;
  /// Shared by the maps of a campaign, or null.
  assets::ModelCache* modelCache = nullptr;
  scene::ImageCache* imageCache = nullptr;
  /// Told of each file that is looked for near the map, or null.
  assets::NearbyFiles* nearbyFiles = nullptr;
};

struct Result {
  /// The one that was applied, which depends on the input too.
  Preset preset = Preset::Scene;
  importers::InputKind kind = importers::InputKind::SourceBsp;
  std::vector<OutputSink::Written> files;
  /// Whether this conversion wrote them or found them.
  std::vector<Path> sharedTextures;
  output::Statistics statistics;
  output::SceneFigures figures;                     // of the GLB, if there is one
  std::optional<scene::Presentation> presentation;  // of a scene GLB
  std::vector<level::MissingAsset> missingAssets;   // sorted and distinct
  /// Where the input looked for files by itself, as a Quake-family map does.
  std::vector<Path> searchPath;
  /// As in `output::Figures`.
  std::vector<output::Fact> facts;
  std::string gameMode;
};

/// The driver: it converts one map. It keeps what it built until it is destroyed, so a process that
/// is about to end can save the time of freeing it.
class Conversion {
 public:
  /// `request` must be settled, and must outlive this.
  Conversion(const Request& request, const Environment& environment)
      : request_(request), environment_(environment) {}

  /// Every file is committed to the sink, or none is. Call it once.
  Result run();
  /// The same, for a caller that has read the input's file already.
  Result run(const Blob& file);

  /// The map, once `run` has returned.
  const importers::Input& input() const { return *input_; }

 private:
  void refuseBadOutputs() const;
  Result convertAndCommit(const Blob& file);
  Result convert(const Blob& file);
  Result convertTexture() const;
  void refuseChangedFiles(const Blob& file) const;
  void open(const Blob& file);
  void unpackAndWrite() const;
  void runStage(Stage stage, bool writersFirst = false) const;
  void prepareStage(Stage stage) const;
  Result summarise() const;
  void warnOfMissingAssets(const Result& result) const;

  const Request& request_;
  Environment environment_;
  std::unique_ptr<const importers::Input> input_;
  OutputPaths outputs_;
  output::Figures figures_;
  std::optional<output::Job> job_;
};

}  // namespace bsp_to_glb::convert
