#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace bsp_to_glb::minecraft {

/// Java Edition 1.20.1. Later versions upgrade its names as they read them.
constexpr std::int32_t kDataVersion = 3465;

/// Blocks that have the same properties.
struct BlockFamily {
  /// Such as "axis=y|x|z waterlogged=false|true". The first value is the default.
  std::string_view properties;
  std::string_view names;
};

/// Every block of that version.
std::span<const BlockFamily> blockFamilies();

/// From "oak_wood" to "minecraft:oak_wood[axis=y]", with every property. Throws if the game has no
/// such block, property or value. A block of another namespace is checked only for its form.
std::string completeState(std::string_view written);

}  // namespace bsp_to_glb::minecraft
