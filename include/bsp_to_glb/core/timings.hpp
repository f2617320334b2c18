#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace bsp_to_glb {

/// When each stage of a run started and ended. Stages overlap, on any thread.
class Timings {
 public:
  template <class Work>
  decltype(auto) measure(std::string_view stage, Work&& work) {
    const Running running{*this, begin(stage)};
    return work();
  }
  /// Says how far a long stage has come, from 0 to 100; or -1 when it is over.
  void setPercent(int percent) { percent_ = percent; }
  int percent() const { return percent_; }

  /// A table for people, by start.
  std::string table() const;
  /// Of the stages that are under way, the one that started last. Empty if none is.
  std::string_view current() const;

 private:
  using Clock = std::chrono::steady_clock;
  struct Span {
    std::string_view stage;
    Clock::time_point start;
    std::optional<Clock::time_point> end;
  };
  struct Running {
    Timings& timings;
    std::size_t span;
    ~Running();
  };

  std::size_t begin(std::string_view stage);

  Clock::time_point start_ = Clock::now();
  mutable std::mutex mutex_;
  std::vector<Span> spans_;
  std::atomic<int> percent_ = -1;
};

}  // namespace bsp_to_glb
