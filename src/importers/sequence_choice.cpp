#include "bsp_to_glb/importers/sequence_choice.hpp"

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::importers {

bool isChosenSequence(const ImportOptions& options, std::string_view name) {
  return options.sequences != "none" && matchesPattern(name, options.sequences);
}

}  // namespace bsp_to_glb::importers
