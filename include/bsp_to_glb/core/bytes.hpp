#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace bsp_to_glb {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

constexpr std::size_t kKiB = 1024;
constexpr std::size_t kMiB = 1024 * kKiB;
constexpr std::size_t kGiB = 1024 * kMiB;

inline std::string_view asText(ByteSpan bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The memory of a string, span or vector of plain values.
template <class Range>
ByteSpan asBytes(const Range& values) {
  return {reinterpret_cast<const std::uint8_t*>(values.data()),
          values.size() * sizeof(*values.data())};
}

/// Read-only bytes that keep their storage alive: a mapped file, a buffer or a part of either.
/// Copies share the storage.
class Blob {
 public:
  Blob() = default;
  explicit Blob(Bytes bytes);
  Blob(ByteSpan bytes, std::shared_ptr<const void> owner)
      : bytes_(bytes), owner_(std::move(owner)) {}

  /// `size` bytes that `fill` writes. They are not zeroed first, so pages that a failed decoder
  /// never reached cost no memory.
  template <class Fill>
  static Blob filled(std::size_t size, Fill&& fill) {
    std::shared_ptr<std::uint8_t[]> storage(new std::uint8_t[size]);
    const std::span bytes(storage.get(), size);
    fill(bytes);
    return {bytes, std::move(storage)};
  }

  ByteSpan bytes() const { return bytes_; }
  std::string_view text() const { return asText(bytes_); }
  std::size_t size() const { return bytes_.size(); }
  bool empty() const { return bytes_.empty(); }
  /// `part` must lie inside this blob; take it from a `ByteView`.
  Blob share(ByteSpan part) const { return {part, owner_}; }

 private:
  ByteSpan bytes_;
  std::shared_ptr<const void> owner_;
};

inline Blob::Blob(Bytes bytes) {
  auto storage = std::make_shared<const Bytes>(std::move(bytes));
  bytes_ = *storage;
  owner_ = std::move(storage);
}

}  // namespace bsp_to_glb
