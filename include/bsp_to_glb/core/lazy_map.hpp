#pragma once

#include <map>

#include "bsp_to_glb/core/lazy.hpp"

namespace bsp_to_glb {

/// A `Lazy` for each key. Values of different keys are made side by side, and never move.
template <class Key, class T>
class LazyMap {
 public:
  template <class Make>
  const T& get(const Key& key, Make&& make) const {
    std::unique_lock lock(mutex_);
    const Lazy<T>& slot = slots_[key];
    lock.unlock();
    return slot.get(make);
  }

 private:
  mutable std::mutex mutex_;
  mutable std::map<Key, Lazy<T>> slots_;
};

}  // namespace bsp_to_glb
