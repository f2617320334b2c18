#pragma once

#include <bit>
#include <cstring>

#include "bsp_to_glb/core/bytes.hpp"
#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb {

static_assert(std::endian::native == std::endian::little,
              "fields and glTF buffers are copied as they lie in memory");

/// Bounded, little-endian access to untrusted bytes. A read outside the view throws an error
/// that names it. A negative offset or count converts to a huge one, and so throws too.
class ByteView {
 public:
  ByteView() = default;
  /// `name` must outlive the view: pass a literal.
  ByteView(std::string_view name, ByteSpan bytes) : name_(name), bytes_(bytes) {}

  std::string_view name() const { return name_; }
  ByteSpan bytes() const { return bytes_; }
  std::size_t size() const { return bytes_.size(); }
  bool empty() const { return bytes_.empty(); }
  bool startsWith(std::string_view magic) const { return asText(bytes_).starts_with(magic); }

  bool holds(std::size_t at, std::size_t size) const {
    // Subtract: at + size could wrap.
    return at <= bytes_.size() && size <= bytes_.size() - at;
  }
  ByteView slice(std::size_t at, std::size_t size) const {
    if (!holds(at, size)) failOutside(at, size);
    return {name_, bytes_.subspan(at, size)};
  }
  ByteView from(std::size_t at) const { return slice(at, at <= size() ? size() - at : 0); }
  /// `count` records of `stride` bytes. Call it before allocating for a count that a file claims.
  ByteView records(std::size_t at, std::size_t count, std::size_t stride) const;

  std::uint8_t u8(std::size_t at) const { return read<std::uint8_t>(at); }
  std::uint16_t u16(std::size_t at) const { return read<std::uint16_t>(at); }
  std::int16_t i16(std::size_t at) const { return read<std::int16_t>(at); }
  std::uint32_t u32(std::size_t at) const { return read<std::uint32_t>(at); }
  std::int32_t i32(std::size_t at) const { return read<std::int32_t>(at); }
  std::uint64_t u64(std::size_t at) const { return read<std::uint64_t>(at); }
  float f32(std::size_t at) const { return read<float>(at); }
  Vec2 vec2(std::size_t at) const { return read<Vec2>(at); }
  Vec3 vec3(std::size_t at) const { return read<Vec3>(at); }
  Vec4 vec4(std::size_t at) const { return read<Vec4>(at); }

  /// A field of `size` bytes, up to its first NUL if it has one.
  std::string_view text(std::size_t at, std::size_t size) const;
  /// Text that must end with a NUL inside the view.
  std::string_view cString(std::size_t at) const;

 private:
  template <class T>
  T read(std::size_t at) const {
    T value;
    std::memcpy(&value, slice(at, sizeof(T)).bytes_.data(), sizeof(T));
    return value;
  }
  [[noreturn]] void failOutside(std::size_t at, std::size_t size) const;

  std::string_view name_;
  ByteSpan bytes_;
};

}  // namespace bsp_to_glb
