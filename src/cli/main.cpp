#include <cstdlib>
#include <new>

#include "bsp_to_glb/cli/console.hpp"
#include "bsp_to_glb/cli/program.hpp"
#include "bsp_to_glb/core/interruption.hpp"
#include "bsp_to_glb/core/platform.hpp"

namespace {

[[noreturn]] void abandonRun() {
  bsp_to_glb::cleanUpAfterInterruption();
  bsp_to_glb::cli::printError("interrupted; unfinished files were removed");
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

int main(int argc, char** argv) {
  namespace cli = bsp_to_glb::cli;
  try {
    bsp_to_glb::platform::setUpProcess(abandonRun);
    cli::runProgram({argv, argv + argc});
    return EXIT_SUCCESS;
  } catch (const std::bad_alloc&) {
    cli::printError("out of memory");
  } catch (const std::exception& error) {
    cli::printError(error.what());
  }
  return EXIT_FAILURE;
}
