#include "bsp_to_glb/core/thread_pool.hpp"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/platform.hpp"

namespace bsp_to_glb {

/// One call of `forEach`. The scheduler's mutex guards it.
struct TaskBatch {
  const std::function<void(std::size_t)>& work;
  std::size_t count;
  const TaskBatch* parent;  // the batch whose task made the call
  std::size_t started = 0;
  std::size_t running = 0;
  std::size_t failedIndex = 0;
  std::exception_ptr failure;

  bool hasWork() const { return started < count && !failure; }
  bool isWithin(const TaskBatch* ancestor) const {
    const TaskBatch* batch = this;
    while (batch != nullptr && batch != ancestor) batch = batch->parent;
    return batch == ancestor;
  }
};

namespace {

thread_local const TaskBatch* currentBatch = nullptr;

}  // namespace

class ThreadPool::Scheduler {
 public:
  explicit Scheduler(unsigned threads) : threads_(threads) {}

  ~Scheduler() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    changed_.notify_all();
    for (std::thread& worker : workers_) worker.join();
  }

  unsigned threads() const { return threads_; }

  void complete(TaskBatch& batch) {
    std::unique_lock lock(mutex_);
    addWorkers(batch.count - 1);
    open_.push_back(&batch);
    changed_.notify_all();
    workUntil(lock, &batch, [&] { return !batch.hasWork() && batch.running == 0; });
    std::erase(open_, &batch);
  }

 private:
  /// Threads start when there is work for them: a small map on a large machine needs few.
  void addWorkers(std::size_t wanted) {
    for (; wanted > 0 && workers_.size() + 1 < threads_; --wanted) {
      try {
        workers_.emplace_back([this] {
          platform::preferLargePages();
          std::unique_lock lock(mutex_);
          workUntil(lock, nullptr, [&] { return stopping_; });
        });
      } catch (const std::system_error&) {
        throw OutOfResources("out of threads, or out of memory for one more; try a smaller --jobs");
      }
    }
  }

  /// Runs tasks from within `scope` (null: any), the oldest batch's first, as those are largest.
  template <class Done>
  void workUntil(std::unique_lock<std::mutex>& lock, const TaskBatch* scope, Done&& done) {
    while (!done()) {
      const auto next = std::find_if(open_.begin(), open_.end(), [&](const TaskBatch* batch) {
        return batch->hasWork() && batch->isWithin(scope);
      });
      if (next == open_.end()) {
        changed_.wait(lock);
      } else {
        runNextTask(lock, **next);
      }
    }
  }

  void runNextTask(std::unique_lock<std::mutex>& lock, TaskBatch& batch) {
    const std::size_t index = batch.started++;
    ++batch.running;
    lock.unlock();
    const TaskBatch* outer = std::exchange(currentBatch, &batch);
    std::exception_ptr failure;
    try {
      batch.work(index);
    } catch (...) {
      failure = std::current_exception();
    }
    currentBatch = outer;
    lock.lock();
    if (failure && (!batch.failure || index < batch.failedIndex)) {
      batch.failure = failure;
      batch.failedIndex = index;
    }
    if (--batch.running == 0 && !batch.hasWork()) changed_.notify_all();
  }

  const unsigned threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<TaskBatch*> open_;
  std::vector<std::thread> workers_;
  bool stopping_ = false;
};

ThreadPool::ThreadPool(unsigned threads)
    : scheduler_(std::make_unique<Scheduler>(
          threads != 0 ? threads : std::max(1U, std::thread::hardware_concurrency()))) {}

ThreadPool::~ThreadPool() = default;

unsigned ThreadPool::threads() const {
  return scheduler_->threads();
}

void ThreadPool::forEach(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count <= 1 || threads() == 1) {
    for (std::size_t index = 0; index < count; ++index) work(index);
    return;
  }
  TaskBatch batch{work, count, currentBatch};
  scheduler_->complete(batch);
  if (batch.failure) std::rethrow_exception(batch.failure);
}

}  // namespace bsp_to_glb
