#pragma once

#include "bsp_to_glb/app/game_content.hpp"
#include "bsp_to_glb/app/timings.hpp"
#include "bsp_to_glb/output/scene_extras.hpp"
#include "bsp_to_glb/output/statistics.hpp"

namespace bsp_to_glb::app {

/// What the maps of one run share.
struct Environment {
  const Settings& settings;
  const GameContent& content;
  ThreadPool& pool;
  Timings& timings;
};

using scene::MissingAsset;

struct Result {
  output::Statistics statistics;
  output::SceneFigures figures;                     // of the GLB, if there is one
  std::optional<scene::Presentation> presentation;  // of a scene GLB
  std::vector<MissingAsset> missingAssets;          // sorted and distinct
  std::vector<StagedFiles::Written> files;
  /// Where a Quake-family map looked for files by itself. Empty for any other map.
  std::vector<Path> quakeSearchPath;
};

/// One map on its way through the pipeline.
struct Job : Environment {
  const Path& input;
  const OutputPaths& outputs;
  Warnings& warnings;
  StagedFiles& files;
  Result& result;
};

/// Converts one map. Every file is written, or none is.
Result convert(const Path& input, const OutputPaths& outputs, const Environment& environment,
               Warnings& warnings);

}  // namespace bsp_to_glb::app
