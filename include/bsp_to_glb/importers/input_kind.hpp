#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace bsp_to_glb::importers {

enum class InputKind : std::uint8_t {
  SourceBsp,
  QuakeBsp,
  GoldSrcBsp,
  Quake2Bsp,
  Vmf,
  QuakeMap,
  SourceModel,
  GoldSrcModel,
  QuakeModel,
  Quake2Model,
  SourceTexture,
  SourceMaterial
};

/// Whether it converts to an image file. Its level then holds that image and nothing else.
constexpr bool isTexture(InputKind kind) {
  return kind == InputKind::SourceTexture || kind == InputKind::SourceMaterial;
}

constexpr bool isModel(InputKind kind) {
  return kind >= InputKind::SourceModel && kind <= InputKind::Quake2Model;
}

/// Such as "compiled Quake BSP", for messages and a GLB's extras.
std::string_view describe(InputKind kind);

/// A set of kinds: those that a flag or an output applies to.
class InputKinds {
 public:
  constexpr InputKinds(std::initializer_list<InputKind> kinds) {
    for (const InputKind kind : kinds) bits_ |= bitOf(kind);
  }

  constexpr InputKinds operator|(InputKinds other) const {
    other.bits_ |= bits_;
    return other;
  }

  constexpr bool contains(InputKind kind) const { return (bits_ & bitOf(kind)) != 0; }

 private:
  static constexpr std::uint32_t bitOf(InputKind kind) { return 1U << static_cast<unsigned>(kind); }

  std::uint32_t bits_ = 0;
};

}  // namespace bsp_to_glb::importers
