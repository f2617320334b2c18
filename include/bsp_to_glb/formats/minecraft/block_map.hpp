#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bsp_to_glb::minecraft {

struct BlockRule {
  /// For the names of materials, in lower case and with forward slashes.
  std::string pattern;
  /// With every property.
  std::string state;
};

/// Reads lines of "PATTERN = BLOCK". An error names its line.
std::vector<BlockRule> readBlockMap(std::string_view text);

}  // namespace bsp_to_glb::minecraft
