#include "bsp_to_glb/formats/vtf/pixel_formats.hpp"

#include <bit>

#include "bsp_to_glb/formats/vtf/blocks.hpp"

namespace bsp_to_glb::vtf {
namespace {

// A format's name lists its channels from the first byte, or the lowest bit, up.

constexpr int kZero = -1;
constexpr int kFull = -2;

/// Each argument is the byte that holds that channel, or `kZero` or `kFull`.
template <int... Sources>
Rgba8 bytes(const std::uint8_t* in) {
  return Rgba8((Sources >= 0 ? in[std::max(Sources, 0)] : Sources == kFull ? 255 : 0)...);
}

template <int Red, int Blue>
Rgba8 blueScreen(const std::uint8_t* in) {
  const Rgba8 pixel = bytes<Red, 1, Blue, kFull>(in);
  return pixel == Rgba8(0, 0, 255, 255) ? Rgba8(0) : pixel;
}

/// `count` bits of a 16-bit pixel, repeated to fill a byte.
unsigned widened(const std::uint8_t* in, unsigned first, unsigned count) {
  const unsigned top = (load<std::uint16_t>(in) >> first << (8 - count)) & 255U;
  return top | top >> count;
}

Rgba8 rgb565(const std::uint8_t* in) {
  return {widened(in, 0, 5), widened(in, 5, 6), widened(in, 11, 5), 255};
}
Rgba8 bgr565(const std::uint8_t* in) {
  return {widened(in, 11, 5), widened(in, 5, 6), widened(in, 0, 5), 255};
}
Rgba8 bgrx5551(const std::uint8_t* in) {
  return {widened(in, 10, 5), widened(in, 5, 5), widened(in, 0, 5), 255};
}
Rgba8 bgra5551(const std::uint8_t* in) {
  return {widened(in, 10, 5), widened(in, 5, 5), widened(in, 0, 5), (in[1] >> 7) * 255};
}
Rgba8 bgra4444(const std::uint8_t* in) {
  return {(in[1] & 15) * 16, in[0] & 0xF0, (in[0] & 15) * 16, in[1] & 0xF0};
}

// 16-bit integer colours are fixed point, with 12 bits of fraction.
Rgba8 rgba16(const std::uint8_t* in) {
  const auto colour = [&](int at) { return std::min(load<std::uint16_t>(in + at) >> 4, 255); };
  return {colour(0), colour(2), colour(4), in[7]};
}
Vec4 rgba16Hdr(const std::uint8_t* in) {
  return Vec4(load<glm::vec<4, std::uint16_t>>(in)) / Vec4(4096, 4096, 4096, 65535);
}

/// NaN and negative values become 0, and infinity the largest half float.
float finiteLight(float value) {
  return value > 0 ? std::min(value, 65504.0F) : 0;
}

float fromHalf(std::uint32_t half) {
  constexpr std::uint32_t kInfinity = 0x7C00;
  if (half > kInfinity) return 0;  // NaN, or negative
  if (half < 0x400) return static_cast<float>(half) * 0x1p-24F;
  return finiteLight(std::bit_cast<float>((half << 13) + ((127 - 15) << 23)));
}

Vec4 halves(const std::uint8_t* in) {
  const auto channel = [&](int at) { return fromHalf(load<std::uint16_t>(in + at)); };
  return {channel(0), channel(2), channel(4), channel(6)};
}

template <int Channels>
Vec4 floats(const std::uint8_t* in) {
  Vec4 pixel(0, 0, 0, 1);
  for (int i = 0; i < Channels; ++i) pixel[i] = finiteLight(load<float>(in + 4 * i));
  return pixel;
}

Rgba8 toBytes(const Vec4& pixel) {
  return {glm::min(pixel, 1.0F) * 255.0F + 0.5F};
}

template <auto Read>
Rgba8 clamped(const std::uint8_t* in) {
  return toBytes(Read(in));
}

template <class Pixel>
void bc6hBlock(const std::uint8_t* in, Pixel* out, std::size_t pixelsPerRow) {
  const std::array<HalfColour, 16> block = decodeBc6hBlock(in);
  for (std::size_t i = 0; i < 16; ++i) {
    const Vec4 pixel(fromHalf(block[i][0]), fromHalf(block[i][1]), fromHalf(block[i][2]), 1);
    if constexpr (std::is_same_v<Pixel, Vec4>) {
      out[i / 4 * pixelsPerRow + i % 4] = pixel;
    } else {
      out[i / 4 * pixelsPerRow + i % 4] = toBytes(pixel);
    }
  }
}

template <std::size_t Size, auto Read, class Pixel>
void decodePixels(const std::uint8_t* in, std::size_t width, std::size_t height, Pixel* out) {
  for (std::size_t i = 0; i < width * height; ++i) out[i] = Read(in + i * Size);
}

template <std::size_t Size, auto Read>
constexpr PixelFormat plain(std::int32_t code, std::string_view name) {
  return {code, name, Size, 1, decodePixels<Size, Read, Rgba8>};
}

template <std::size_t Size, auto ReadHdr, auto Read = clamped<ReadHdr>>
constexpr PixelFormat hdr(std::int32_t code, std::string_view name) {
  return {code, name, Size, 1, decodePixels<Size, Read, Rgba8>, decodePixels<Size, ReadHdr, Vec4>};
}

constexpr std::array kFormats{
    plain<4, bytes<0, 1, 2, 3>>(0, "RGBA8888"),
    plain<4, bytes<3, 2, 1, 0>>(1, "ABGR8888"),
    plain<3, bytes<0, 1, 2, kFull>>(2, "RGB888"),
    plain<3, bytes<2, 1, 0, kFull>>(3, "BGR888"),
    plain<2, rgb565>(4, "RGB565"),
    plain<1, bytes<0, 0, 0, kFull>>(5, "I8"),
    plain<2, bytes<0, 0, 0, 1>>(6, "IA88"),
    PixelFormat{7, "P8", 1},  // files have no place for its palette
    plain<1, bytes<kFull, kFull, kFull, 0>>(8, "A8"),
    plain<3, blueScreen<0, 2>>(9, "RGB888_BLUESCREEN"),
    plain<3, blueScreen<2, 0>>(10, "BGR888_BLUESCREEN"),
    plain<4, bytes<1, 2, 3, 0>>(11, "ARGB8888"),
    plain<4, bytes<2, 1, 0, 3>>(12, "BGRA8888"),
    PixelFormat{13, "DXT1", 8, 4, decodeDxt1},
    PixelFormat{14, "DXT3", 16, 4, decodeDxt3},
    PixelFormat{15, "DXT5", 16, 4, decodeDxt5},
    plain<4, bytes<2, 1, 0, kFull>>(16, "BGRX8888"),
    plain<2, bgr565>(17, "BGR565"),
    plain<2, bgrx5551>(18, "BGRX5551"),
    plain<2, bgra4444>(19, "BGRA4444"),
    PixelFormat{20, "DXT1_ONEBITALPHA", 8, 4, decodeDxt1},
    plain<2, bgra5551>(21, "BGRA5551"),
    plain<2, bytes<0, 1, kZero, kFull>>(22, "UV88"),
    plain<4, bytes<0, 1, 2, 3>>(23, "UVWQ8888"),
    hdr<8, halves>(24, "RGBA16161616F"),
    hdr<8, rgba16Hdr, rgba16>(25, "RGBA16161616"),
    plain<4, bytes<0, 1, 2, 3>>(26, "UVLX8888"),
    hdr<4, floats<1>>(27, "R32F"),
    hdr<12, floats<3>>(28, "RGB323232F"),
    hdr<16, floats<4>>(29, "RGBA32323232F"),
    // From Alien Swarm on. In SDK 2013 these codes are depth buffers, which no file holds.
    PixelFormat{34, "ATI2N", 16, 4, decodeAti2n},
    PixelFormat{35, "ATI1N", 8, 4, decodeAti1n},
    // SDK 2013.
    PixelFormat{37, "ATI2N", 16, 4, decodeAti2n},
    PixelFormat{38, "ATI1N", 8, 4, decodeAti1n},
    // Strata.
    plain<1, bytes<0, kZero, kZero, kFull>>(69, "R8"),
    PixelFormat{70, "BC7", 16, 4, decodeBc7},
    PixelFormat{71, "BC6H", 16, 4, decodeBlocks<16, bc6hBlock<Rgba8>, Rgba8>,
                decodeBlocks<16, bc6hBlock<Vec4>, Vec4>},
};

}  // namespace

const PixelFormat* findPixelFormat(std::int32_t code) {
  for (const PixelFormat& format : kFormats) {
    if (format.code == code) return &format;
  }
  return nullptr;
}

}  // namespace bsp_to_glb::vtf
