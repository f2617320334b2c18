#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <vector>

namespace bsp_to_glb {

/// When each stage of a run started and ended. Stages overlap, on any thread.
class Timings {
 public:
  template <class Work>
  decltype(auto) measure(std::string_view stage, Work&& work) {
    const Running running{*this, stage, Clock::now()};
    return work();
  }
  /// A table for people, by start.
  std::string table() const;

 private:
  using Clock = std::chrono::steady_clock;
  struct Span {
    std::string_view stage;
    Clock::time_point start;
    Clock::time_point end;
  };
  struct Running {
    Timings& timings;
    std::string_view stage;
    Clock::time_point start;
    ~Running();
  };

  Clock::time_point start_ = Clock::now();
  mutable std::mutex mutex_;
  std::vector<Span> spans_;
};

}  // namespace bsp_to_glb
