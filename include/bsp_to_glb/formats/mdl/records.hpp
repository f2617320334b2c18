#pragma once

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/transform.hpp"

namespace bsp_to_glb::mdl {

template <class Element>
class RecordArray;

/// A place in a model file. The files of a model are trees of records, and a record finds its
/// children by offsets, perhaps negative, that count from its own start. Each kind of record
/// derives from this class, states its `kSize`, and gives its fields their names. A field is
/// checked against the end of the file when it is read.
class Record {
 public:
  explicit Record(ByteView file, std::size_t at = 0)
      : file_(file), at_(at), fields_(file.from(at)) {}

  /// The bytes from here to the end of the file.
  const ByteView& bytes() const { return fields_; }
  Record after(std::ptrdiff_t offset) const { return Record(file_, at_ + offset); }

 protected:
  Record follow(std::size_t field) const { return after(fields_.i32(field)); }

  std::string_view textAt(std::size_t field) const {
    const ByteView text = follow(field).bytes();
    return text.text(0, std::min(text.size(), limits::kNameBytes));
  }

  /// Stored as three rows of four floats.
  Transform matrixAt(std::size_t field) const {
    const std::array rows{fields_.vec4(field), fields_.vec4(field + 16), fields_.vec4(field + 32)};
    const auto column = [&](int i) { return Vec3(rows[0][i], rows[1][i], rows[2][i]); };
    return {{column(0), column(1), column(2)}, column(3)};
  }

  template <class Element>
  RecordArray<Element> array(std::size_t countField, std::size_t offsetField,
                             std::size_t stride = Element::kSize) const {
    // The offset of an empty array may be anything.
    const std::size_t count = fields_.u32(countField);
    return {count == 0 ? *this : follow(offsetField), count, stride};
  }

 private:
  ByteView file_;
  std::size_t at_;
  ByteView fields_;
};

/// Offsets may overlap, so the size of a model's file bounds nothing that is nested: see `map`.
template <class Element>
class RecordArray {
 public:
  RecordArray(const Record& first, std::size_t count, std::size_t stride)
      : first_(first),
        bytes_(first.bytes().records(0, count, stride)),
        count_(count),
        stride_(stride) {}

  std::size_t size() const { return count_; }
  const ByteView& bytes() const { return bytes_; }

  Element operator[](std::size_t index) const {
    if (index >= count_) {
      fail("{}: an index of {} points past {} records", bytes_.name(),
           static_cast<std::int64_t>(index), count_);
    }
    return Element{first_.after(static_cast<std::ptrdiff_t>(index * stride_))};
  }

  /// All of them, for a loop.
  std::vector<Element> all(const Budget& budget) const {
    return map(budget, [](const Element& element) { return element; });
  }

  /// What `read` makes of each record.
  template <class Read>
  auto map(const Budget& budget, Read&& read) const {
    budget.spend(count_);
    std::vector<std::invoke_result_t<Read, Element>> results;
    results.reserve(count_);
    for (std::size_t i = 0; i < count_; ++i) results.push_back(read((*this)[i]));
    return results;
  }

 private:
  Record first_;
  ByteView bytes_;
  std::size_t count_;
  std::size_t stride_;
};

}  // namespace bsp_to_glb::mdl
