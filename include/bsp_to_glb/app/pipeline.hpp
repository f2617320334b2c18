#pragma once

#include "bsp_to_glb/app/game_content.hpp"
#include "bsp_to_glb/app/timings.hpp"
#include "bsp_to_glb/output/statistics.hpp"

namespace bsp_to_glb::app {

/// What the maps of one run share.
struct Environment {
  const Settings& settings;
  const GameContent& content;
  ThreadPool& pool;
  Timings& timings;
};

/// A file that the map names and no mount has.
struct MissingAsset {
  std::string_view kind;  // "material", "texture" or "model"
  std::string path;

  auto operator<=>(const MissingAsset&) const = default;
};

struct Result {
  output::Statistics statistics;
  std::vector<MissingAsset> missingAssets;  // sorted and distinct
  std::vector<StagedFiles::Written> files;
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
