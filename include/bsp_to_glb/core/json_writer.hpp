#pragma once

#include <bit>
#include <charconv>
#include <concepts>
#include <cstring>
#include <functional>
#include <optional>
#include <string>

#include "bsp_to_glb/core/bytes.hpp"
#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb {

/// Streams compact JSON without building a tree.
///
///     json.object([&] {
///       json.field("origin", origin);
///       json.objects("planes", planes, [&](const Plane& p) { json.field("d", p.distance); });
///     });
class JsonWriter {
 public:
  using Sink = std::function<void(ByteSpan)>;

  /// Keeps the whole document, for `text`.
  JsonWriter() = default;
  /// Hands the document to `sink` piece by piece. Call `finish` at its end.
  explicit JsonWriter(Sink sink) : sink_(std::move(sink)) {}
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;

  std::string_view text() const;
  /// Ends the line and empties the buffer into the sink.
  void finish();

  /// `name` is one of ours, and needs no escaping.
  JsonWriter& key(std::string_view name) {
    char* out = room(name.size() + 3);
    *out++ = '"';
    std::memcpy(out, name.data(), name.size());
    out += name.size();
    *out++ = '"';
    *out++ = ':';
    next_ = out;
    return *this;
  }
  /// A key that comes from a map.
  JsonWriter& escapedKey(std::string_view name);

  void null() { raw("null"); }
  /// Bytes that are not UTF-8 become U+FFFD.
  void value(std::string_view text);
  /// The shortest spelling that reads back as the same float; null if it is not finite.
  void value(float number);
  template <std::integral Integer>
  void value(Integer number) {
    if constexpr (std::same_as<Integer, bool>) {
      raw(number ? "true" : "false");
    } else {
      char* out = room(kLongestNumber);
      const bool isShort = static_cast<std::uint64_t>(number) < kShortNumbers;
      endValue(isShort ? putShort(out, static_cast<std::uint32_t>(number))
                       : std::to_chars(out, out + kLongestNumber, number).ptr);
    }
  }
  template <class T>
  void value(const std::optional<T>& maybe) {
    maybe ? value(*maybe) : null();
  }
  template <glm::length_t N, class T>
  void value(const glm::vec<N, T>& vector) {
    array([&] {
      for (glm::length_t i = 0; i < N; ++i) value(vector[i]);
    });
  }
  template <class Range>
  requires(!std::convertible_to<Range, std::string_view>) && requires(Range r) { r.begin(); }
  void value(const Range& items) {
    array([&] {
      for (const auto& item : items) value(item);
    });
  }
  void base64(ByteSpan bytes);
  /// A value that is JSON already.
  void raw(std::string_view json) {
    char* out = room(json.size() + 1);
    std::memcpy(out, json.data(), json.size());
    endValue(out + json.size());
  }

  template <class T>
  void field(std::string_view name, const T& content) {
    key(name).value(content);
  }
  /// Leaves the key out when there is no value, where `field` would write null.
  template <class T>
  void fieldIfSet(std::string_view name, const std::optional<T>& maybe) {
    if (maybe) field(name, *maybe);
  }

  template <class Body>
  void object(Body&& body) {
    open('{');
    body();
    close('}');
  }
  template <class Body>
  void object(std::string_view name, Body&& body) {
    key(name).object(body);
  }
  template <class Body>
  void array(Body&& body) {
    open('[');
    body();
    close(']');
  }
  template <class Body>
  void array(std::string_view name, Body&& body) {
    key(name).array(body);
  }

  /// An array with an object for each item. `fields` takes the item, or the item and its index.
  template <class Range, class Fields>
  void objects(std::string_view name, const Range& items, Fields&& fields) {
    array(name, [&] {
      [[maybe_unused]] std::size_t index = 0;
      for (const auto& item : items) {
        if constexpr (std::invocable<Fields, decltype(item)>) {
          object([&] { fields(item); });
        } else {
          object([&] { fields(item, index++); });
        }
      }
    });
  }
  /// An array of what `project` returns for each item.
  template <class Range, class Project>
  void values(std::string_view name, const Range& items, Project&& project) {
    array(name, [&] {
      for (const auto& item : items) value(std::invoke(project, item));
    });
  }

 private:
  static constexpr std::size_t kLongestNumber = 32;

  static constexpr std::uint32_t kShortNumbers = 100'000'000;

  /// Finds all eight digits at once, a byte each, and drops the leading zeros. `to_chars` branches
  /// on the length, which in a list of indices cannot be predicted.
  static char* putShort(char* out, std::uint32_t number) {
    const std::uint64_t fours = number / 10'000 | std::uint64_t{number % 10'000} << 32;
    const std::uint64_t hundreds = fours * 10'486 >> 20 & 0x7F'0000'007F;  // each lane over 100
    const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const std::uint64_t tens = twos * 103 >> 10 & 0x000F'000F'000F'000F;  // each lane over 10
    const std::uint64_t digits = tens | (twos - 10 * tens) << 8;
    const int zeros = std::countr_zero(digits | std::uint64_t{1} << 56) / 8;
    const std::uint64_t text = (digits | 0x3030'3030'3030'3030) >> 8 * zeros;
    std::memcpy(out, &text, sizeof(text));
    return out + 8 - zeros;
  }

  // Every value ends with a comma, and closing a container overwrites the last one. That costs
  // less than asking, before each value, whether it is the first.
  void endValue(char* end) {
    *end = ',';
    next_ = end + 1;
  }
  void open(char bracket) {
    *room(1) = bracket;
    ++next_;
  }
  void close(char bracket) {
    char* out = room(2);
    if (out[-1] == ',') --out;
    *out = bracket;
    endValue(out + 1);
  }
  char* room(std::size_t size) {
    if (size > static_cast<std::size_t>(end_ - next_)) makeRoom(size);
    return next_;
  }
  void makeRoom(std::size_t size);

  Sink sink_;
  std::unique_ptr<char[]> buffer_;
  char* next_ = nullptr;
  char* end_ = nullptr;
};

/// What `write` writes.
inline std::string jsonText(const std::function<void(JsonWriter&)>& write) {
  JsonWriter json;
  write(json);
  return std::string(json.text());
}

/// Whether `JsonWriter` can write `text` without replacing any of it.
bool isUtf8(std::string_view text);

}  // namespace bsp_to_glb
