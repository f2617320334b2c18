#include "bsp_to_glb/formats/dmx/dmx.hpp"

#include <algorithm>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::dmx {
namespace {

enum class Type : std::uint8_t {
  Element = 1,
  Integer,
  Float,
  Truth,
  Text,
  Blob,
  Time,
  Colour,
  Vector2,
  Vector3,
  Vector4,
  Angles,
  Quaternion,
  Matrix
};

/// An array's type is that of its items plus this.
constexpr std::uint8_t kArray = 14;

class DmxReader {
 public:
  explicit DmxReader(ByteSpan file) : file_("DMX", file) {
    if (!file_.startsWith("<!-- dmx encoding ")) fail("it is not a DMX file");
    const std::vector<std::string_view> header =
        words(file_.text(0, std::min<std::size_t>(file.size(), 128)));
    version_ = header.size() > 4 ? leadingInt(header[4]) : 0;
    if (version_ < 2 || version_ > 5 || header[3] != "binary")
      fail(ErrorKind::Unsupported, "its encoding is not binary 2 to 5");
    inlineText();
  }

  std::vector<Element> read() {
    constexpr std::size_t kIdSize = 16;
    strings_.resize(countOf(version_ >= 4 ? take(4).u32(0) : take(2).u16(0)));
    for (std::string_view& text : strings_) text = inlineText();
    std::vector<Element> elements(countOf(take(4).u32(0)));
    elementCount_ = elements.size();
    for (Element& element : elements) {
      element.type = tableText();
      element.name = version_ >= 4 ? tableText() : inlineText();
      take(kIdSize);
    }
    for (Element& element : elements) {
      const std::size_t count = countOf(take(4).u32(0));
      requireAtMost(count, limits::kDmxAttributes, "attributes of an element");
      element.attributes.resize(count);
      for (Attribute& attribute : element.attributes) readAttribute(attribute);
    }
    return elements;
  }

 private:
  ByteView take(std::size_t size) {
    const ByteView taken = file_.slice(at_, size);
    at_ += size;
    return taken;
  }

  /// Each thing takes a byte at least.
  std::size_t countOf(std::size_t stated) const {
    if (!file_.holds(at_, stated)) fail("it is cut short");
    values_.spend(stated);
    return stated;
  }

  std::string_view inlineText() {
    const std::string_view text = file_.cString(at_);
    // Any number of attributes may share one text, and each use copies it.
    requireAtMost(text.size(), limits::kNameBytes, "bytes of a text");
    at_ += text.size() + 1;
    return text;
  }

  std::string_view tableText() {
    const std::size_t index = version_ >= 5 ? take(4).u32(0) : take(2).u16(0);
    if (index >= strings_.size()) fail("it names string {} of {}", index, strings_.size());
    return strings_[index];
  }

  void readAttribute(Attribute& attribute) {
    attribute.name = tableText();
    const std::uint8_t code = take(1).u8(0);
    if (code == 0 || code > 2 * kArray) fail("an attribute has the unknown type {}", code);
    const bool isArray = code > kArray;
    for (std::size_t left = isArray ? countOf(take(4).u32(0)) : 1; left > 0; --left)
      readValue(static_cast<Type>(isArray ? code - kArray : code), isArray, attribute);
  }

  void readFloats(std::size_t count, Attribute& attribute) {
    const ByteView values = take(4 * count);
    for (std::size_t i = 0; i < std::min<std::size_t>(count, 4); ++i) {
      const float value = values.f32(4 * i);
      attribute.numbers[static_cast<int>(i)] = std::isfinite(value) ? value : 0;
    }
  }

  void readReference(Attribute& attribute) {
    constexpr std::int32_t kInAnotherFile = -2;
    const std::int32_t index = take(4).i32(0);
    if (index == kInAnotherFile) inlineText();
    if (index < 0) return;
    if (static_cast<std::size_t>(index) >= elementCount_)
      fail("it names element {} of {}", index, elementCount_);
    attribute.elements.push_back(index);
  }

  void readValue(Type type, bool isInArray, Attribute& attribute) {
    constexpr float kTicksPerSecond = 10'000;
    switch (type) {
      case Type::Element:
        return readReference(attribute);
      case Type::Integer:
        attribute.numbers.x = static_cast<float>(take(4).i32(0));
        return;
      case Type::Float:
        return readFloats(1, attribute);
      case Type::Truth:
        attribute.numbers.x = take(1).u8(0);
        return;
      case Type::Text:
        attribute.text = version_ >= 4 && !isInArray ? tableText() : inlineText();
        return;
      case Type::Blob:
        take(take(4).u32(0));
        return;
      case Type::Time:
        // In encoding 2, this type is an object's id.
        attribute.numbers.x =
            static_cast<float>(take(version_ == 2 ? 16 : 4).i32(0)) / kTicksPerSecond;
        return;
      case Type::Colour: {
        const ByteView bytes = take(4);
        attribute.numbers = {bytes.u8(0), bytes.u8(1), bytes.u8(2), bytes.u8(3)};
        return;
      }
      case Type::Vector2:
        return readFloats(2, attribute);
      case Type::Vector3:
      case Type::Angles:
        return readFloats(3, attribute);
      case Type::Vector4:
      case Type::Quaternion:
        return readFloats(4, attribute);
      case Type::Matrix:
        return readFloats(16, attribute);
    }
  }

  ByteView file_;
  std::size_t at_ = 0;
  std::int32_t version_ = 0;
  std::vector<std::string_view> strings_;
  std::size_t elementCount_ = 0;
  Budget values_{"values", limits::kDmxValues};
};

}  // namespace

const Attribute* Element::find(std::string_view attribute) const {
  const auto found = std::find_if(attributes.begin(), attributes.end(), [&](const Attribute& each) {
    return equalsNoCase(each.name, attribute);
  });
  return found == attributes.end() ? nullptr : &*found;
}

std::string_view Element::text(std::string_view attribute) const {
  const Attribute* found = find(attribute);
  return found != nullptr ? found->text : "";
}

std::span<const std::uint32_t> Element::elements(std::string_view attribute) const {
  const Attribute* found = find(attribute);
  return found != nullptr ? std::span(found->elements) : std::span<const std::uint32_t>();
}

std::vector<Element> readElements(ByteSpan file) {
  return DmxReader(file).read();
}

}  // namespace bsp_to_glb::dmx
