#include "bsp_to_glb/core/interruption.hpp"

#include <cstdlib>
#include <list>
#include <mutex>

namespace bsp_to_glb {
namespace {

struct Registry {
  std::mutex mutex;
  std::list<const std::function<void()>*> newestFirst;
};

/// Never destroyed: a signal may come while the process exits.
Registry& registry() {
  static auto* instance = new Registry;
  return *instance;
}

}  // namespace

void cleanUpAfterInterruption() {
  registry().mutex.lock();
  for (const std::function<void()>* cleanUp : registry().newestFirst) (*cleanUp)();
}

OnInterruption::OnInterruption(std::function<void()> cleanUp) : cleanUp_(std::move(cleanUp)) {
  const std::lock_guard lock(registry().mutex);
  registry().newestFirst.push_front(&cleanUp_);
}

OnInterruption::~OnInterruption() {
  const std::lock_guard lock(registry().mutex);
  registry().newestFirst.remove(&cleanUp_);
}

}  // namespace bsp_to_glb
