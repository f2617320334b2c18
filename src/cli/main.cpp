#include <algorithm>
#include <cstdlib>
#include <filesystem>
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

/// Files that are dropped on the program are converted where they lie, and the window stays open.
/// A shortcut with flags of its own is left as it is.
void serveDesktop(std::vector<std::string>& arguments) {
  namespace fs = std::filesystem;
  const auto isFile = [](const std::string& text) { return fs::path(text).is_absolute(); };
  if (!std::all_of(arguments.begin() + 1, arguments.end(), isFile)) return;
  std::atexit([] {
    bsp_to_glb::cli::printLine("Press Enter to close this window.");
    std::getchar();
  });
  if (arguments.size() == 1) return;
  const fs::path first = arguments[1];
  fs::current_path(fs::is_directory(first) ? first : first.parent_path());
  if (arguments.size() > 2 || fs::is_directory(first)) arguments.emplace_back("--out-dir=.");
}

}  // namespace

int main(int argc, char** argv) {
  namespace cli = bsp_to_glb::cli;
  try {
    bsp_to_glb::platform::setUpProcess(abandonRun);
    std::vector<std::string> arguments(argv, argv + argc);
    if (argc > 0 && bsp_to_glb::platform::hasOwnConsole()) serveDesktop(arguments);
    cli::runProgram(std::move(arguments));
    return EXIT_SUCCESS;
  } catch (const std::bad_alloc&) {
    cli::printError("out of memory");
  } catch (const std::exception& error) {
    cli::printError(error.what());
  }
  return EXIT_FAILURE;
}
