#include "bsp_to_glb/cli/stage_progress.hpp"

#include <fmt/core.h>

#include "bsp_to_glb/cli/console.hpp"
#include "bsp_to_glb/core/platform.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::cli {

StageProgress::StageProgress(const Timings& timings, bool quiet) {
  if (!quiet && platform::isTerminal(stderr))
    thread_ = std::thread([this, &timings] { show(timings); });
}

StageProgress::~StageProgress() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    hasEnded_ = true;
  }
  ending_.notify_one();
  thread_.join();
}

void StageProgress::show(const Timings& timings) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kSilence(1000);
  constexpr std::chrono::milliseconds kInterval(100);
  const Clock::time_point start = Clock::now();
  const auto hasEnded = [this] { return hasEnded_; };

  std::unique_lock lock(mutex_);
  if (ending_.wait_for(lock, kSilence, hasEnded)) return;
  do {
    const std::chrono::duration<double> elapsed = Clock::now() - start;
    const std::string_view stage = trim(timings.current());
    const int percent = timings.percent();
    showStatus(fmt::format("[{:.1f} s] {}{}", elapsed.count(), stage.empty() ? "working" : stage,
                           percent < 0 ? "" : fmt::format(" {}%", percent)));
  } while (!ending_.wait_for(lock, kInterval, hasEnded));
  showStatus("");
}

}  // namespace bsp_to_glb::cli
