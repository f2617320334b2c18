#include "bsp_to_glb/core/timings.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace bsp_to_glb {

std::size_t Timings::begin(std::string_view stage) {
  const std::lock_guard lock(mutex_);
  spans_.push_back({.stage = stage, .start = Clock::now()});
  return spans_.size() - 1;
}

Timings::Running::~Running() {
  const std::lock_guard lock(timings.mutex_);
  timings.spans_[span].end = Clock::now();
}

std::string_view Timings::current() const {
  const std::lock_guard lock(mutex_);
  const auto last =
      std::find_if(spans_.rbegin(), spans_.rend(), [](const Span& span) { return !span.end; });
  return last == spans_.rend() ? std::string_view() : last->stage;
}

std::string Timings::table() const {
  const std::lock_guard lock(mutex_);
  std::vector<Span> spans = spans_;
  spans.push_back({.stage = "total", .start = start_});

  using Milliseconds = std::chrono::duration<double, std::milli>;
  std::string table = fmt::format("{:<20}{:>10}{:>10}", "stage", "start ms", "took ms");
  for (const Span& span : spans) {
    table += fmt::format("\n{:<20}{:>10.1f}{:>10.1f}", span.stage,
                         Milliseconds(span.start - start_).count(),
                         Milliseconds(span.end.value_or(Clock::now()) - span.start).count());
  }
  return table;
}

}  // namespace bsp_to_glb
