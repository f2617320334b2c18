#include "bsp_to_glb/importers/sequence_choice.hpp"

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::importers {

bool isChosenSequence(const ImportOptions& options, std::string_view name) {
  const std::string_view pattern = options.sequences;
  if (pattern == "none") return false;
  // After a mismatch, only the latest `*` needs to take one more character.
  std::optional<std::size_t> afterStar;
  std::size_t starEnd = 0;
  std::size_t next = 0;
  for (std::size_t at = 0; at < name.size();) {
    const char wanted = next < pattern.size() ? pattern[next] : '\0';
    if (wanted == '*') {
      afterStar = ++next;
      starEnd = at;
    } else if (wanted == '?' || (wanted != '\0' && toLower(wanted) == toLower(name[at]))) {
      ++next;
      ++at;
    } else if (afterStar) {
      next = *afterStar;
      at = ++starEnd;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', next) == std::string_view::npos;
}

}  // namespace bsp_to_glb::importers
