#include "bsp_to_glb/app/interruption.hpp"

#include <csignal>
#include <cstdlib>
#include <set>
#include <thread>

#include "bsp_to_glb/app/console.hpp"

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
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // What the caller ignores, as nohup does, stays ignored.
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, number);
  }
  // A thread may take locks and remove files; a signal handler may not.
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals] {
    int number = 0;
    if (sigwait(&signals, &number) == 0) abandonRun();
  }).detach();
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
