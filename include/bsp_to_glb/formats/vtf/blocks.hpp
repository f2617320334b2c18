#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "bsp_to_glb/image/image.hpp"

namespace bsp_to_glb::vtf {

template <class T>
T load(const std::uint8_t* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof(value));
  return value;
}

/// Runs `DecodeBlock(in, out, pixelsPerRow)` over an image of 4x4 blocks. Whole blocks are
/// written in place, and those that overhang an edge go through a buffer.
template <std::size_t BlockSize, auto DecodeBlock, class Pixel>
void decodeBlocks(const std::uint8_t* in, std::size_t width, std::size_t height, Pixel* out) {
  for (std::size_t y = 0; y < height; y += 4) {
    const std::size_t rows = std::min<std::size_t>(4, height - y);
    Pixel* row = out + y * width;
    std::size_t x = 0;
    for (; rows == 4 && x + 4 <= width; x += 4, in += BlockSize) DecodeBlock(in, row + x, width);
    for (; x < width; x += 4, in += BlockSize) {
      std::array<Pixel, 16> block{};
      DecodeBlock(in, block.data(), 4);
      for (std::size_t line = 0; line < rows; ++line) {
        std::copy_n(&block[line * 4], std::min<std::size_t>(4, width - x), row + line * width + x);
      }
    }
  }
}

void decodeDxt1(const std::uint8_t* in, std::size_t width, std::size_t height, Rgba8* out);
void decodeDxt3(const std::uint8_t* in, std::size_t width, std::size_t height, Rgba8* out);
void decodeDxt5(const std::uint8_t* in, std::size_t width, std::size_t height, Rgba8* out);
/// DXT1 or else DXT5. Returns false, and does nothing, if the processor or the size does not suit.
bool decodeDxtWithVectors(bool isDxt1, const std::uint8_t* in, std::size_t width,
                          std::size_t height, Rgba8* out);
/// One channel, as red.
void decodeAti1n(const std::uint8_t* in, std::size_t width, std::size_t height, Rgba8* out);
/// Two channels, as red and green.
void decodeAti2n(const std::uint8_t* in, std::size_t width, std::size_t height, Rgba8* out);
void decodeBc7(const std::uint8_t* in, std::size_t width, std::size_t height, Rgba8* out);

/// The bits of a red, a green and a blue half float.
using HalfColour = std::array<std::uint16_t, 3>;
/// One block of BC6H's signed variant, the one that VTF files hold.
std::array<HalfColour, 16> decodeBc6hBlock(const std::uint8_t* in);

}  // namespace bsp_to_glb::vtf
