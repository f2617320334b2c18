#include <cstdlib>

#include "bsp_to_glb/app/commands.hpp"
#include "bsp_to_glb/app/console.hpp"
#include "bsp_to_glb/app/interruption.hpp"

int main(int argc, char** argv) {
  namespace app = bsp_to_glb::app;
  try {
    app::handleSignals();
    std::visit([](const auto& command) { app::run(command); },
               app::parseCommandLine({argv, argv + argc}));
    return EXIT_SUCCESS;
  } catch (const std::bad_alloc&) {
    app::printError("out of memory");
  } catch (const std::exception& error) {
    app::printError(error.what());
  }
  return EXIT_FAILURE;
}
