#pragma once

#include <functional>

namespace bsp_to_glb {

/// Calls every `OnInterruption` that is alive, the newest first. The process must end afterwards:
/// from here on, a thread that makes or destroys one waits for ever. So no run starts, and none
/// that now fails gets to report that.
void cleanUpAfterInterruption();

/// While it lives, an interruption calls `cleanUp`, on another thread, before the process ends.
class OnInterruption {
 public:
  explicit OnInterruption(std::function<void()> cleanUp);
  ~OnInterruption();
  OnInterruption(const OnInterruption&) = delete;
  OnInterruption& operator=(const OnInterruption&) = delete;

 private:
  std::function<void()> cleanUp_;
};

}  // namespace bsp_to_glb
