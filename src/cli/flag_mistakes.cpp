#include "bsp_to_glb/cli/flag_mistakes.hpp"

#include <algorithm>
#include <numeric>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::cli {
namespace {

std::string_view bareName(std::string_view flag) {
  return flag.substr(std::min(flag.find_first_not_of('-'), flag.size()));
}

/// Levenshtein's distance.
std::size_t editsBetween(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replacing = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replacing, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string explainUnknown(std::string_view argument, const CommandHelp& command) {
  if (!argument.starts_with('-')) return fmt::format("{} was not expected; see --help", argument);
  const std::string typed = toLower(bareName(argument.substr(0, argument.find('='))));
  constexpr std::size_t kShortestGuess = 3;
  std::string_view likeliest;
  std::size_t fewestEdits = 3;
  for (const OptionHelp& option : command.options) {
    const std::string_view name = option.flags.empty() ? "" : bareName(option.flags.back());
    if (std::min(typed.size(), name.size()) < kShortestGuess) continue;
    const bool startsAlike = typed.starts_with(name) || name.starts_with(typed);
    const std::size_t edits =
        std::min<std::size_t>(editsBetween(typed, name), startsAlike ? 2 : SIZE_MAX);
    if (edits >= fewestEdits) continue;
    fewestEdits = edits;
    likeliest = option.flags.back();
  }
  if (likeliest.empty()) return fmt::format("unknown flag {}; see --help", argument);
  return fmt::format("unknown flag {}; did you mean {}?", argument, likeliest);
}

std::optional<std::string> explainMissingValue(std::string_view last, const CommandHelp& command) {
  for (const OptionHelp& option : command.options) {
    if (!option.value.empty() && std::count(option.flags.begin(), option.flags.end(), last) != 0) {
      return fmt::format("{0} needs a value: {0} {1}", last, option.value);
    }
  }
  return std::nullopt;
}

}  // namespace bsp_to_glb::cli
