#pragma once

#include <cstring>
#include <type_traits>

#include "bsp_to_glb/core/bytes.hpp"

namespace bsp_to_glb {

/// Builds little-endian binary data.
class ByteWriter {
 public:
  /// Appends numbers or vectors, each at the width of its own type.
  template <class... Values>
  ByteWriter& put(const Values&... values) {
    (set(grow(sizeof(values)), values), ...);
    return *this;
  }
  ByteWriter& append(ByteSpan bytes) {
    const std::size_t at = grow(bytes.size());
    if (!bytes.empty()) std::memcpy(&bytes_[at], bytes.data(), bytes.size());
    return *this;
  }
  ByteWriter& text(std::string_view text) { return append(asBytes(text)); }
  ByteWriter& zeros(std::size_t count) {
    grow(count);
    return *this;
  }
  ByteWriter& align(std::size_t multiple) {
    return zeros((multiple - size() % multiple) % multiple);
  }

  /// Overwrites a value that is already there, such as an offset that was not known yet.
  template <class Value>
  void set(std::size_t at, const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value>);
    std::memcpy(&bytes_[at], &value, sizeof(value));
  }

  void reserve(std::size_t capacity) { bytes_.reserve(capacity); }
  std::size_t size() const { return bytes_.size(); }
  ByteSpan bytes() const { return bytes_; }
  Bytes take() { return std::move(bytes_); }

 private:
  std::size_t grow(std::size_t count) {
    const std::size_t at = bytes_.size();
    bytes_.resize(at + count);
    return at;
  }

  Bytes bytes_;
};

}  // namespace bsp_to_glb
