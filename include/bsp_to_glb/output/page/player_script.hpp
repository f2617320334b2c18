#pragma once

#include <string_view>

namespace bsp_to_glb::output {

/// The bundle of src/player, which the build embeds. Empty in a build that had no Node.js.
std::string_view playerScript();

}  // namespace bsp_to_glb::output
