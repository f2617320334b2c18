#pragma once

#include "bsp_to_glb/core/byte_view.hpp"

// Valve's binary DMX, in which particle systems (.pcf) are stored.
namespace bsp_to_glb::dmx {

struct Attribute {
  std::string_view name;
  /// Of a number, a truth value, a time in seconds, a colour from 0 to 255, or a vector. Finite.
  Vec4 numbers{0};
  std::string_view text;
  /// Of an element, or an array of them: their indices. Null ones are left out.
  std::vector<std::uint32_t> elements;
};

struct Element {
  std::string_view type;
  std::string_view name;
  std::vector<Attribute> attributes;

  /// In any case. Null if there is none.
  const Attribute* find(std::string_view attribute) const;
  std::string_view text(std::string_view attribute) const;
  std::span<const std::uint32_t> elements(std::string_view attribute) const;
};

/// Reads encodings 2 to 5; others are `Unsupported`. The result points into `file`.
std::vector<Element> readElements(ByteSpan file);

}  // namespace bsp_to_glb::dmx
