#pragma once

#include <string>

#include "bsp_to_glb/assets/file_kinds.hpp"
#include "bsp_to_glb/output/page/site.hpp"

namespace bsp_to_glb::convert {

/// What a run keeps of each map, for its table and its index.
struct Outcome {
  enum class Status { Converted, UpToDate, Failed };

  std::string name;
  assets::Subject subject = assets::Subject::Map;
  Status status = Status::Failed;
  std::size_t triangles = 0;
  std::size_t bytes = 0;
  double seconds = 0;
  bool lacksAssets = false;
  /// Whether its GLB is for viewers, and too large for the web.
  bool isLarge = false;
  /// If it has a page in a site.
  std::optional<output::SiteCard> card;
  std::string remarks;     // the error, or the warnings in short
  std::string timings;     // if they were asked for
  std::string indexEntry;  // JSON
};

}  // namespace bsp_to_glb::convert
