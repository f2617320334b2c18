#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace bsp_to_glb::fuzz {

/// What must hold of any output, whatever the input was. A .json file parses. A .glb file is whole,
/// has no number that is not finite, no normal that is not of unit length, no empty mesh and no
/// index out of range. Returns the first breach, or "". It shares no code with the converter.
std::string findBreach(const std::filesystem::path& name, std::string_view content);
std::string findBreach(const std::filesystem::path& file);

}  // namespace bsp_to_glb::fuzz
