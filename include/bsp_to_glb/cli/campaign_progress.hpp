#pragma once

#include <mutex>
#include <vector>

#include "bsp_to_glb/convert/campaign/outcome.hpp"

namespace bsp_to_glb::cli {

/// On stderr: a bar on a terminal, and otherwise a line for each map. Any thread may call.
class Progress {
 public:
  /// If `quiet`, it shows only failures and timings.
  Progress(std::size_t total, bool quiet);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void report(const convert::Outcome& outcome);

 private:
  std::string bar() const;

  const std::size_t total_;
  const bool quiet_;
  const bool hasBar_;
  std::mutex mutex_;
  std::size_t done_ = 0;
};

/// What all of them are: "map", "model" or "texture", or else "file".
std::string_view nounFor(const std::vector<convert::Outcome>& outcomes);

/// A row for each map, and a line of totals.
std::string outcomeTable(const std::vector<convert::Outcome>& outcomes);

}  // namespace bsp_to_glb::cli
