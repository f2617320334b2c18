#pragma once

#include <list>
#include <memory>
#include <unordered_map>

#include "bsp_to_glb/core/lazy.hpp"

namespace bsp_to_glb {

/// Keeps the values that were used last, up to a number of bytes. Any thread may call, and those
/// that want one key at the same time wait for one of them to make it.
template <class T>
class BoundedCache {
 public:
  explicit BoundedCache(std::size_t capacity) : capacity_(capacity) {}

  /// A copy of the value. `measure` tells how many bytes a value holds.
  template <class Make, class Measure>
  T get(const std::string& key, Make&& make, Measure&& measure) {
    const std::shared_ptr<const Lazy<T>> slot = use(key);
    return slot->get([&] {
      T value = make();
      charge(key, slot.get(), measure(value));
      return value;
    });
  }

 private:
  struct Entry {
    std::string key;
    std::shared_ptr<const Lazy<T>> slot;
    std::size_t size;
  };
  using Entries = std::list<Entry>;

  std::shared_ptr<const Lazy<T>> use(const std::string& key) {
    const std::lock_guard lock(mutex_);
    if (const auto found = byKey_.find(key); found != byKey_.end()) {
      newestFirst_.splice(newestFirst_.begin(), newestFirst_, found->second);
      return found->second->slot;
    }
    auto slot = std::make_shared<const Lazy<T>>();
    newestFirst_.push_front({key, slot, 0});
    byKey_.emplace(newestFirst_.front().key, newestFirst_.begin());
    grow(newestFirst_.front(), key.size() + sizeof(Entry) + sizeof(Lazy<T>));
    return slot;
  }

  void charge(const std::string& key, const Lazy<T>* slot, std::size_t size) {
    const std::lock_guard lock(mutex_);
    // The entry may have been dropped while its value was made.
    const auto found = byKey_.find(key);
    if (found != byKey_.end() && found->second->slot.get() == slot) grow(*found->second, size);
  }

  void grow(Entry& entry, std::size_t size) {
    entry.size += size;
    used_ += size;
    for (; used_ > capacity_; newestFirst_.pop_back()) {
      used_ -= newestFirst_.back().size;
      byKey_.erase(newestFirst_.back().key);
    }
  }

  std::size_t capacity_;
  std::mutex mutex_;
  std::size_t used_ = 0;
  Entries newestFirst_;
  std::unordered_map<std::string_view, typename Entries::iterator> byKey_;
};

}  // namespace bsp_to_glb
