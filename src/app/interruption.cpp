#include "bsp_to_glb/app/interruption.hpp"

#include <cstdlib>
#include <set>

#include "bsp_to_glb/app/console.hpp"
#include "bsp_to_glb/core/platform.hpp"

namespace bsp_to_glb::app {
namespace {

struct Registry {
  std::mutex mutex;
  std::set<StagedFiles*> live;
};

/// Never destroyed: a signal may come while the process exits.
Registry& registry() {
  static auto* instance = new Registry;
  return *instance;
}

[[noreturn]] void abandonRun() {
  // Held to the end, so that no run starts, and none that fails now gets to report that.
  const std::lock_guard lock(registry().mutex);
  for (StagedFiles* files : registry().live) files->discard();
  printError("interrupted; unfinished files were removed");
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

void handleSignals() {
  platform::setUpProcess(abandonRun);
}

InterruptibleFiles::InterruptibleFiles() {
  const std::lock_guard lock(registry().mutex);
  registry().live.insert(this);
}

InterruptibleFiles::~InterruptibleFiles() {
  discard();
  const std::lock_guard lock(registry().mutex);
  registry().live.erase(this);
}

}  // namespace bsp_to_glb::app
