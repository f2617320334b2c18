#pragma once

#include <array>

#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb {

/// An array of fixed-size records in a file, decoded as they are read: a table costs no memory,
/// and an index from the file that points outside it throws an error that names it.
template <class Record>
class Table {
 public:
  using Decode = Record (*)(ByteView record);

  class Iterator {
   public:
    Iterator(const Table& table, std::size_t index) : table_(&table), index_(index) {}
    Record operator*() const { return (*table_)[index_]; }
    void operator++() { ++index_; }
    bool operator==(const Iterator&) const = default;

   private:
    const Table* table_;
    std::size_t index_;
  };

  Table() = default;
  /// Records of 32-bit fields that lie in the file as in memory, or with `halved` as unsigned
  /// 16-bit numbers. These are read without a call, and a map has millions.
  explicit Table(ByteView bytes, bool halved = false)
      : Table(bytes, sizeof(Record) / (halved ? 2 : 1), nullptr) {
    static_assert(kMayBePlain);
  }
  Table(ByteView bytes, std::size_t stride, Decode decode)
      : bytes_(bytes), stride_(stride), size_(bytes.size() / stride), decode_(decode) {
    if (bytes.size() % stride != 0) {
      fail("{}: {} bytes are not a whole number of {}-byte records", bytes.name(), bytes.size(),
           stride);
    }
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Iterator begin() const { return {*this, 0}; }
  Iterator end() const { return {*this, size_}; }

  Record operator[](std::size_t index) const {
    require(index, 1);
    if constexpr (kMayBePlain) {
      if (decode_ == nullptr) return readPlain(bytes_.bytes().data() + index * stride_);
    }
    return decode_({bytes_.name(), bytes_.bytes().subspan(index * stride_, stride_)});
  }
  Table slice(std::size_t first, std::size_t count) const {
    if (count == 0) return {};
    require(first, count);
    Table part = *this;
    part.bytes_ = bytes_.slice(first * stride_, count * stride_);
    part.size_ = count;
    return part;
  }
  /// Throws unless the `count` records from `first` exist.
  void require(std::size_t first, std::size_t count = 1) const {
    if (first > size_ || count > size_ - first) failOutside(first, count);
  }
  std::vector<Record> decodeAll() const {
    std::vector<Record> records;
    records.reserve(size_);
    for (std::size_t index = 0; index < size_; ++index) records.push_back((*this)[index]);
    return records;
  }

 private:
  static constexpr bool kMayBePlain =
      std::is_trivially_copyable_v<Record> && sizeof(Record) % 4 == 0 && sizeof(Record) <= 12;

  Record readPlain(const std::uint8_t* stored) const {
    std::array<std::uint32_t, sizeof(Record) / 4> fields{};
    if (stride_ == sizeof(Record)) {
      std::memcpy(fields.data(), stored, sizeof(Record));
    } else {
      for (std::size_t i = 0; i < fields.size(); ++i)
        fields[i] = stored[2 * i] | stored[2 * i + 1] << 8;
    }
    return std::bit_cast<Record>(fields);
  }
  [[noreturn]] void failOutside(std::size_t first, std::size_t count) const {
    fail("{}: need {} from index {}, have {}", bytes_.name(), static_cast<std::int64_t>(count),
         static_cast<std::int64_t>(first), size_);
  }

  ByteView bytes_;
  std::size_t stride_ = 1;
  std::size_t size_ = 0;
  Decode decode_ = nullptr;
};

/// A table of unsigned indices that are 32 bits wide or 16.
inline Table<std::uint32_t> indexTable(ByteView bytes, bool wide) {
  return Table<std::uint32_t>(bytes, !wide);
}

}  // namespace bsp_to_glb
