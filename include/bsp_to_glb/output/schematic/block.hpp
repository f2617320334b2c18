#pragma once

#include <array>
#include <cstdint>

#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb::output {

/// North, east, south and west, in the map's axes.
constexpr std::array<glm::ivec3, 4> kBearings{{{0, 1, 0}, {1, 0, 0}, {0, -1, 0}, {-1, 0, 0}}};

/// What is in one cell.
struct Block {
  /// The kinds that are not chosen by colour. `Hollow` is the air within a solid.
  enum Kind : std::uint16_t {
    Air,
    Hollow,
    Light,
    Water,
    Lava,
    Ladder,
    Bars,
    Glass,
    Leaves,
    Lamp,
    FirstBuilding
  };
  /// The variants of a building block. Stairs have four, by the bearing of their raised side.
  enum Shape : std::uint16_t { Cube, BottomSlab, TopSlab, Stairs, Waterlogged = 8 };

  /// For a light, the variant is its level; for a ladder, the bearing of its wall; and for bars, a
  /// bit for each bearing in which they connect.
  Block(std::size_t kind = Air, std::size_t variant = 0)
      : code(static_cast<std::uint16_t>(kind << 4 | variant)) {}
  static Block fromCode(std::uint16_t stored) { return {stored / 16U, stored % 16U}; }

  std::size_t kind() const { return code >> 4; }
  std::size_t variant() const { return code & 15; }
  bool isCube() const { return kind() >= Glass && variant() == Cube; }
  bool isPassable() const { return kind() <= Ladder; }
  bool operator==(const Block&) const = default;

  /// Its kind in twelve bits, and then its variant in four.
  std::uint16_t code;
};

}  // namespace bsp_to_glb::output
