#pragma once

#include "bsp_to_glb/formats/vtf/vtf.hpp"

namespace bsp_to_glb::vtf {

/// Fills `width` x `height` pixels from `PixelFormat::sizeOf` that many bytes.
template <class Pixel>
using Decoder = void (*)(const std::uint8_t* in, std::size_t width, std::size_t height, Pixel* out);

struct PixelFormat {
  std::int32_t code = 0;
  std::string_view name;
  std::size_t unitSize = 0;  // bytes in a pixel or a block
  std::size_t unitSide = 1;  // 4 for blocks
  Decoder<Rgba8> decode = nullptr;
  Decoder<Vec4> decodeHdr = nullptr;

  std::size_t sizeOf(std::size_t width, std::size_t height) const {
    return (width + unitSide - 1) / unitSide * ((height + unitSide - 1) / unitSide) * unitSize;
  }
};

/// Null for a code without a name.
const PixelFormat* findPixelFormat(std::int32_t code);

}  // namespace bsp_to_glb::vtf
