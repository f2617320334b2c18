#pragma once

#include <string>

namespace bsp_to_glb::convert {

/// What a run keeps of each map, for its table and its index.
struct Outcome {
  enum class Status { Converted, UpToDate, Failed };

  std::string name;
  Status status = Status::Failed;
  std::size_t triangles = 0;
  std::size_t bytes = 0;
  double seconds = 0;
  bool lacksAssets = false;
  std::string remarks;     // the error, or the warnings in short
  std::string timings;     // if they were asked for
  std::string indexEntry;  // JSON
};

}  // namespace bsp_to_glb::convert
