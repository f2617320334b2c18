#pragma once

#include <map>
#include <string>
#include <string_view>

namespace bsp_to_glb {

/// By the name of a texture, in lower case and with forward slashes, its "r g b brightness".
using TextureLights = std::map<std::string, std::string, std::less<>>;

/// Reads a .rad file. A later line replaces an earlier one, as in the compilers.
void readTextureLights(std::string_view text, TextureLights& lights);

}  // namespace bsp_to_glb
