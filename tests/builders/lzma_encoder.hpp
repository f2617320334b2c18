#pragma once

#include <array>

#include "bsp_to_glb/core/bytes.hpp"

namespace bsp_to_glb::test {

struct LzmaData {
  std::array<std::uint8_t, 5> properties;
  Bytes stream;
};

LzmaData encodeLzma(ByteSpan bytes);

/// `bytes` behind the 17-byte header that compressed lumps have.
Bytes encodeLzmaLump(ByteSpan bytes);

}  // namespace bsp_to_glb::test
