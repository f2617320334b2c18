#include "bsp_to_glb/formats/texture_lights.hpp"

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb {

void readTextureLights(std::string_view text, TextureLights& lights) {
  requireAtMost(text.size(), limits::kTextureLightBytes, "bytes");
  for (std::string_view line : linesOfFile(text)) {
    line = trim(line.substr(0, line.find("//")));
    if (startsWithNoCase(line, "hdr:")) line.remove_prefix(4);
    const std::vector<std::string_view> parts = words(line);
    // Lines such as "noshadow NAME" and "ldr:NAME ..." set no light of ours.
    if (parts.size() < 2 || !parseFloat(parts[1]) || startsWithNoCase(line, "ldr:")) continue;
    // Of eight numbers, the last four are for HDR.
    const std::string_view first = parts[parts.size() == 9 ? 5 : 1];
    lights[toLower(withForwardSlashes(parts[0]))] = line.substr(first.data() - line.data());
  }
}

}  // namespace bsp_to_glb
