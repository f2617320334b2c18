#include "bsp_to_glb/core/timings.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace bsp_to_glb {

Timings::Running::~Running() {
  const std::lock_guard lock(timings.mutex_);
  timings.spans_.push_back({stage, start, Clock::now()});
}

std::string Timings::table() const {
  const std::lock_guard lock(mutex_);
  std::vector<Span> spans = spans_;
  std::sort(spans.begin(), spans.end(),
            [](const Span& a, const Span& b) { return a.start < b.start; });
  spans.push_back({"total", start_, Clock::now()});

  using Milliseconds = std::chrono::duration<double, std::milli>;
  std::string table = fmt::format("{:<20}{:>10}{:>10}", "stage", "start ms", "took ms");
  for (const Span& span : spans) {
    table += fmt::format("\n{:<20}{:>10.1f}{:>10.1f}", span.stage,
                         Milliseconds(span.start - start_).count(),
                         Milliseconds(span.end - span.start).count());
  }
  return table;
}

}  // namespace bsp_to_glb
