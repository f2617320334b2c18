#pragma once

#include "bsp_to_glb/cli/command.hpp"

namespace bsp_to_glb::cli {

constexpr const char* kStudioCommand = "studio-package";

/// The Rust exporter takes this command's flags without its name. This puts the name before them.
/// Throws a `Usage` error if one of them is repeated, as that program does.
void nameStudioCommand(std::vector<std::string>& arguments);

std::unique_ptr<Command> makeStudioCommand();

}  // namespace bsp_to_glb::cli
