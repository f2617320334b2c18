#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb {

/// A value made once, on first use, by whichever thread asks first. A failure is kept too, so
/// every user sees the same error.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(Make&& make) const {
    if (!ready_.load(std::memory_order_acquire)) {
      const std::lock_guard lock(mutex_);
      if (failure_) throw Error(*failure_);
      if (!value_) makeOnce(make);
    }
    return *value_;
  }

 private:
  template <class Make>
  void makeOnce(Make& make) const {
    try {
      value_.emplace(make());
      ready_.store(true, std::memory_order_release);
    } catch (const Error& error) {
      // A copy, because callers prepend their own place to what they catch.
      failure_ = error;
      throw;
    }
  }

  mutable std::atomic<bool> ready_ = false;
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
  mutable std::optional<Error> failure_;
};

}  // namespace bsp_to_glb
