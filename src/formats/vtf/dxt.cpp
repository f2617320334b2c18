// S3TC and RGTC blocks. A pixel is handled as one word, with red in its low byte.

#include "bsp_to_glb/formats/vtf/blocks.hpp"

namespace bsp_to_glb::vtf {
namespace {

constexpr std::uint32_t kOpaque = 0xFF000000;

/// RGB565 with its bits repeated to 8, in three lanes of 21 bits: one multiplication then blends
/// all the channels.
std::uint64_t toLanes(std::uint64_t colour) {
  const std::uint64_t r = colour >> 11;
  const std::uint64_t g = colour >> 5 & 63;
  const std::uint64_t b = colour & 31;
  return (r << 3 | r >> 2) | (g << 2 | g >> 4) << 21 | (b << 3 | b >> 2) << 42;
}

std::uint32_t fromLanes(std::uint64_t lanes) {
  return static_cast<std::uint32_t>((lanes & 0xFF) | (lanes >> 13 & 0xFF00) |
                                    (lanes >> 26 & 0xFF0000));
}

/// 683 / 2048 divides by 3, rounding down, for every sum up to 3 * 255.
std::uint32_t thirdOf(std::uint64_t lanes) {
  return fromLanes(lanes * 683 >> 11);
}

/// Only DXT1 has opaque end points, and a mode with three colours and transparent black.
template <bool IsDxt1>
std::array<std::uint32_t, 4> colourPalette(const std::uint8_t* in) {
  const auto first = load<std::uint16_t>(in);
  const auto second = load<std::uint16_t>(in + 2);
  const std::uint64_t a = toLanes(first);
  const std::uint64_t b = toLanes(second);
  const std::uint32_t alpha = IsDxt1 ? kOpaque : 0;
  const bool three = IsDxt1 && first <= second;
  return {fromLanes(a) | alpha, fromLanes(b) | alpha,
          (three ? fromLanes((a + b) >> 1) : thirdOf(2 * a + b)) | alpha,
          three ? 0 : thirdOf(a + 2 * b) | alpha};
}

/// Eight bytes that hold one channel: two end points and 3 bits for each pixel.
class ChannelBlock {
 public:
  ChannelBlock(const std::uint8_t* in, unsigned shift) : indices_(load<std::uint64_t>(in) >> 16) {
    const std::uint32_t a = in[0];
    const std::uint32_t b = in[1];
    palette_[0] = a << shift;
    palette_[1] = b << shift;
    if (a > b) {
      for (std::uint32_t i = 1; i < 7; ++i) palette_[i + 1] = ((7 - i) * a + i * b) / 7 << shift;
    } else {
      for (std::uint32_t i = 1; i < 5; ++i) palette_[i + 1] = ((5 - i) * a + i * b) / 5 << shift;
      palette_[6] = 0;
      palette_[7] = 255U << shift;
    }
  }
  std::uint32_t operator[](unsigned pixel) const { return palette_[indices_ >> 3 * pixel & 7]; }

 private:
  std::uint64_t indices_;
  std::array<std::uint32_t, 8> palette_;
};

template <class PixelAt>
void fillBlock(Rgba8* out, std::size_t pixelsPerRow, PixelAt pixelAt) {
#pragma GCC unroll 16
  for (unsigned i = 0; i < 16; ++i) {
    const std::uint32_t pixel = pixelAt(i);
    std::memcpy(static_cast<void*>(out + i / 4 * pixelsPerRow + i % 4), &pixel, sizeof(pixel));
  }
}

void dxt1Block(const std::uint8_t* in, Rgba8* out, std::size_t pixelsPerRow) {
  const auto palette = colourPalette<true>(in);
  const auto indices = load<std::uint32_t>(in + 4);
  fillBlock(out, pixelsPerRow, [&](unsigned i) { return palette[indices >> 2 * i & 3]; });
}

void dxt3Block(const std::uint8_t* in, Rgba8* out, std::size_t pixelsPerRow) {
  const auto alphas = load<std::uint64_t>(in);
  const auto palette = colourPalette<false>(in + 8);
  const auto indices = load<std::uint32_t>(in + 12);
  fillBlock(out, pixelsPerRow, [&](unsigned i) {
    const auto alpha = static_cast<std::uint32_t>(alphas >> 4 * i & 15);
    return palette[indices >> 2 * i & 3] | alpha * 17 << 24;
  });
}

void dxt5Block(const std::uint8_t* in, Rgba8* out, std::size_t pixelsPerRow) {
  const ChannelBlock alpha(in, 24);
  const auto palette = colourPalette<false>(in + 8);
  const auto indices = load<std::uint32_t>(in + 12);
  fillBlock(out, pixelsPerRow,
            [&](unsigned i) { return palette[indices >> 2 * i & 3] | alpha[i]; });
}

void ati1nBlock(const std::uint8_t* in, Rgba8* out, std::size_t pixelsPerRow) {
  const ChannelBlock red(in, 0);
  fillBlock(out, pixelsPerRow, [&](unsigned i) { return red[i] | kOpaque; });
}

void ati2nBlock(const std::uint8_t* in, Rgba8* out, std::size_t pixelsPerRow) {
  const ChannelBlock red(in, 0);
  const ChannelBlock green(in + 8, 8);
  fillBlock(out, pixelsPerRow, [&](unsigned i) { return red[i] | green[i] | kOpaque; });
}

}  // namespace

void decodeDxt1(const std::uint8_t* in, std::size_t width, std::size_t height, Rgba8* out) {
  if (decodeDxtWithVectors(/*isDxt1=*/true, in, width, height, out)) return;
  decodeBlocks<8, dxt1Block>(in, width, height, out);
}

void decodeDxt3(const std::uint8_t* in, std::size_t width, std::size_t height, Rgba8* out) {
  decodeBlocks<16, dxt3Block>(in, width, height, out);
}

void decodeDxt5(const std::uint8_t* in, std::size_t width, std::size_t height, Rgba8* out) {
  if (decodeDxtWithVectors(/*isDxt1=*/false, in, width, height, out)) return;
  decodeBlocks<16, dxt5Block>(in, width, height, out);
}

void decodeAti1n(const std::uint8_t* in, std::size_t width, std::size_t height, Rgba8* out) {
  decodeBlocks<8, ati1nBlock>(in, width, height, out);
}

void decodeAti2n(const std::uint8_t* in, std::size_t width, std::size_t height, Rgba8* out) {
  decodeBlocks<16, ati2nBlock>(in, width, height, out);
}

}  // namespace bsp_to_glb::vtf
