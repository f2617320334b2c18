#pragma once

#include <cstdint>

// Quake II's contents of a brush, and the flags of a side that only its compilers read. They are
// those of qfiles.h.
namespace bsp_to_glb::importers::quake2 {

constexpr std::uint32_t kContentsSolid = 0x1;
constexpr std::uint32_t kContentsWindow = 0x2;
constexpr std::uint32_t kContentsLava = 0x8;
constexpr std::uint32_t kContentsSlime = 0x10;
constexpr std::uint32_t kContentsWater = 0x20;
constexpr std::uint32_t kContentsLiquid = kContentsLava | kContentsSlime | kContentsWater;
constexpr std::uint32_t kContentsMist = 0x40;
constexpr std::uint32_t kContentsPlayerClip = 0x10000;
constexpr std::uint32_t kContentsMonsterClip = 0x20000;
constexpr std::uint32_t kContentsOrigin = 0x1000000;
constexpr std::uint32_t kContentsLadder = 0x20000000;

constexpr std::uint32_t kSurfaceLight = 0x1;
constexpr std::uint32_t kSurfaceHintOrSkip = 0x300;

}  // namespace bsp_to_glb::importers::quake2
