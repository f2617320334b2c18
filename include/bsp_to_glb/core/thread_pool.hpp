#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

namespace bsp_to_glb {

/// The one pool that all parallel work runs on. Calls may nest: a thread that waits for its
/// batch runs that batch's tasks and those that they started. It runs no others, so it is safe
/// to wait while holding a lock, as inside a `Lazy`.
class ThreadPool {
 public:
  using Task = std::function<void()>;

  /// `threads` counts the caller; 0 means one for each processor.
  explicit ThreadPool(unsigned threads);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  unsigned threads() const;

  /// Calls `work(0)` to `work(count - 1)`, starting them in order, and returns when all are done.
  /// If some throw, the error of the lowest index is rethrown, whatever the thread count.
  void forEach(std::size_t count, const std::function<void(std::size_t)>& work);

  /// `forEach` for items too small to be a task each: one task takes `grain` of them.
  template <class Work>
  void forEach(std::size_t count, std::size_t grain, Work&& work) {
    forEach((count + grain - 1) / grain, [&](std::size_t chunk) {
      const std::size_t end = std::min(count, (chunk + 1) * grain);
      for (std::size_t index = chunk * grain; index < end; ++index) work(index);
    });
  }

  /// Runs unlike tasks side by side. Put the longest first.
  void run(const std::vector<Task>& tasks) {
    forEach(tasks.size(), [&](std::size_t index) { tasks[index](); });
  }

 private:
  class Scheduler;
  std::unique_ptr<Scheduler> scheduler_;
};

}  // namespace bsp_to_glb
