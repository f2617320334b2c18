#pragma once

#include <string>
#include <vector>

namespace bsp_to_glb::cli {

/// Runs the command that `arguments` name, which start with the program's own name. Throws if it
/// fails. It may end the process if it succeeds.
void runProgram(std::vector<std::string> arguments);

}  // namespace bsp_to_glb::cli
