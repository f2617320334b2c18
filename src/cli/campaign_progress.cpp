#include "bsp_to_glb/cli/campaign_progress.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "bsp_to_glb/cli/console.hpp"
#include "bsp_to_glb/cli/report.hpp"
#include "bsp_to_glb/convert/campaign/map_list.hpp"
#include "bsp_to_glb/core/platform.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::cli {
namespace {

using convert::Outcome;
using Status = Outcome::Status;

constexpr std::string_view kUp = "\x1b[A";
constexpr std::string_view kEraseLine = "\x1b[2K";

void eraseBar() {
  // Up twice, as a line break follows.
  printDiagnostic(fmt::format("{0}{1}{0}", kUp, kEraseLine));
}

std::string timeOf(const Outcome& outcome) {
  return outcome.status == Status::UpToDate ? "up to date"
                                            : fmt::format("{:.2f} s", outcome.seconds);
}

std::string lineOf(const Outcome& outcome) {
  const bool failed = outcome.status == Status::Failed;
  return printable(
      fmt::format("{}: {}", outcome.name, failed ? "failed: " + outcome.remarks : timeOf(outcome)));
}

}  // namespace

Progress::Progress(std::size_t total, bool quiet)
    : total_(total), quiet_(quiet), hasBar_(!quiet && platform::isTerminal(stderr)) {
  if (hasBar_) printDiagnostic(bar());
}

Progress::~Progress() {
  if (hasBar_) eraseBar();
}

void Progress::report(const Outcome& outcome) {
  const std::lock_guard lock(mutex_);
  ++done_;
  if (hasBar_) eraseBar();
  const bool notable = outcome.status == Status::Failed || !outcome.timings.empty();
  if (notable || (!quiet_ && !hasBar_))
    printDiagnostic(fmt::format("[{}/{}] {}", done_, total_, lineOf(outcome)));
  if (!outcome.timings.empty()) printDiagnostic(outcome.timings);
  if (hasBar_) printDiagnostic(bar());
}

/// It names no map, so that it is too short to wrap.
std::string Progress::bar() const {
  constexpr std::size_t kWidth = 24;
  return fmt::format("[{:<{}}] {}/{}", std::string(kWidth * done_ / total_, '#'), kWidth, done_,
                     total_);
}

std::string_view nounFor(const std::vector<Outcome>& outcomes) {
  const assets::Subject first = outcomes.front().subject;
  const auto isAlike = [&](const Outcome& each) { return each.subject == first; };
  return std::all_of(outcomes.begin(), outcomes.end(), isAlike) ? convert::nameOf(first) : "file";
}

std::string outcomeTable(const std::vector<Outcome>& outcomes) {
  constexpr std::size_t kWidestName = 48;
  std::size_t width = std::max(std::string_view("total").size(), nounFor(outcomes).size());
  for (const Outcome& each : outcomes)
    width = std::clamp(printable(each.name).size(), width, kWidestName);
  std::string table;
  const auto addRow = [&](std::string_view name, std::string_view triangles, std::string_view size,
                          std::string_view time, std::string_view remarks) {
    table += fmt::format("{:<{}}  {:>9}  {:>9}  {:>10}{}{}\n", printable(name), width, triangles,
                         size, time, remarks.empty() ? "" : "  ", printable(remarks));
  };
  addRow(nounFor(outcomes), "triangles", "size", "time", "warnings");
  for (const Outcome& each : outcomes) {
    if (each.status == Status::Failed) {
      addRow(each.name, "-", "-", timeOf(each), "failed: " + each.remarks);
    } else {
      const bool isImage = each.subject == assets::Subject::Texture;
      addRow(each.name, isImage ? "-" : std::to_string(each.triangles), describeSize(each.bytes),
             timeOf(each), each.remarks);
    }
  }
  std::size_t triangles = 0;
  std::size_t bytes = 0;
  for (const Outcome& each : outcomes) {
    triangles += each.triangles;
    bytes += each.bytes;
  }
  table += fmt::format("{:<{}}  {:>9}  {:>9}\n", "total", width, triangles, describeSize(bytes));

  const auto count = [&](Status status) {
    return std::count_if(outcomes.begin(), outcomes.end(),
                         [&](const Outcome& each) { return each.status == status; });
  };
  return table + fmt::format("{} converted, {} up to date, {} failed", count(Status::Converted),
                             count(Status::UpToDate), count(Status::Failed));
}

}  // namespace bsp_to_glb::cli
