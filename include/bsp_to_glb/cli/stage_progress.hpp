#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "bsp_to_glb/core/timings.hpp"

namespace bsp_to_glb::cli {

/// While it lives, and from its second second on, a line on stderr shows the time so far and the
/// stage that is under way. It does nothing if `quiet`, or unless stderr is a terminal.
class StageProgress {
 public:
  /// `timings` must outlive this.
  StageProgress(const Timings& timings, bool quiet);
  /// Erases the line.
  ~StageProgress();
  StageProgress(const StageProgress&) = delete;
  StageProgress& operator=(const StageProgress&) = delete;

 private:
  void show(const Timings& timings);

  std::mutex mutex_;
  std::condition_variable ending_;
  bool hasEnded_ = false;
  std::thread thread_;
};

}  // namespace bsp_to_glb::cli
