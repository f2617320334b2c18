#pragma once

#include <optional>
#include <string>

#include "bsp_to_glb/cli/command_help.hpp"

namespace bsp_to_glb::cli {

/// The message for an argument that `command` does not take, with the flag that was likely meant.
std::string explainUnknown(std::string_view argument, const CommandHelp& command);
/// A message if the last argument is a flag that needs a value.
std::optional<std::string> explainMissingValue(std::string_view last, const CommandHelp& command);

}  // namespace bsp_to_glb::cli
