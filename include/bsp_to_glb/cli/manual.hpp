#pragma once

#include <cstdint>
#include <string>

#include "bsp_to_glb/cli/command_help.hpp"

namespace bsp_to_glb::cli {

enum class ManualFormat : std::uint8_t { Man, Bash, Zsh, Fish };

/// The man page, or a shell's completions.
std::string manual(ManualFormat format, const CommandHelp& program);

}  // namespace bsp_to_glb::cli
