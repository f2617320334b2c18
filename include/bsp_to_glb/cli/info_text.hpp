#pragma once

#include <string>
#include <vector>

namespace bsp_to_glb::cli {

struct InfoText {
  /// A title and labelled lines, which are safe to print. Long lists are cut short.
  std::string description;
  std::vector<std::string> warnings;
};

/// What `info` tells people, from what `convert::describeFile` tells programs.
InfoText putIntoWords(std::string_view json);

}  // namespace bsp_to_glb::cli
