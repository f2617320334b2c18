#include "builders/vtf_builder.hpp"

#include <algorithm>
#include <array>

#include <glm/exponential.hpp>

#include "bsp_to_glb/core/byte_writer.hpp"

namespace bsp_to_glb::test {
namespace {

using Block = std::array<Vec4, 16>;

Vec4 clampedPixel(const Image& image, std::uint32_t x, std::uint32_t y) {
  return image.at(std::min(x, image.width - 1), std::min(y, image.height - 1));
}

Image halved(const Image& image) {
  Image half(std::max(1U, image.width / 2), std::max(1U, image.height / 2));
  for (std::uint32_t y = 0; y < half.height; ++y) {
    for (std::uint32_t x = 0; x < half.width; ++x) {
      Vec4 sum(0);
      for (std::uint32_t k = 0; k < 4; ++k)
        sum += clampedPixel(image, x * 2 + k % 2, y * 2 + k / 2);
      half.at(x, y) = glm::round(sum / 4.0F);
    }
  }
  return half;
}

/// The two colours of a block that lie furthest apart.
std::array<Vec3, 2> extremes(const Block& block) {
  std::array<Vec3, 2> ends{Vec3(block[0]), Vec3(block[0])};
  for (const Vec4& a : block) {
    for (const Vec4& b : block) {
      if (glm::length(Vec3(a - b)) > glm::length(ends[0] - ends[1])) ends = {Vec3(a), Vec3(b)};
    }
  }
  return ends;
}

void putColourBlock(ByteWriter& out, const Block& block) {
  const Vec3 step = 255.0F / Vec3(31, 63, 31);
  std::array<Vec3, 2> ends = extremes(block);
  std::array<std::uint16_t, 2> packed{};
  for (std::size_t k = 0; k < 2; ++k) {
    const glm::ivec3 level = glm::round(ends[k] / step);
    packed[k] = static_cast<std::uint16_t>(level.r << 11 | level.g << 5 | level.b);
    ends[k] = Vec3(level) * step;
  }
  // The larger end comes first, or the block would have three colours and a transparent one.
  if (packed[0] < packed[1]) {
    std::swap(packed[0], packed[1]);
    std::swap(ends[0], ends[1]);
  }
  constexpr std::array<std::uint32_t, 4> kCodeOfThird{0, 2, 3, 1};
  const Vec3 line = ends[1] - ends[0];
  std::uint32_t codes = 0;
  for (std::size_t k = 0; k < 16 && packed[0] != packed[1]; ++k) {
    const float along = glm::dot(Vec3(block[k]) - ends[0], line) / glm::dot(line, line);
    codes |= kCodeOfThird[std::lround(std::clamp(along, 0.0F, 1.0F) * 3)] << k * 2;
  }
  out.put(packed, codes);
}

void putAlphaBlock(ByteWriter& out, const Block& block) {
  float high = 0;
  float low = 255;
  for (const Vec4& pixel : block) {
    high = std::max(high, pixel.a);
    low = std::min(low, pixel.a);
  }
  constexpr std::array<std::uint64_t, 8> kCodeOfSeventh{0, 2, 3, 4, 5, 6, 7, 1};
  std::uint64_t bits = static_cast<std::uint64_t>(high) | static_cast<std::uint64_t>(low) << 8;
  for (std::size_t k = 0; k < 16 && high > low; ++k) {
    bits |= kCodeOfSeventh[std::lround((high - block[k].a) / (high - low) * 7)] << (16 + k * 3);
  }
  out.put(bits);
}

void putBlocks(ByteWriter& out, const Image& image, bool withAlpha) {
  for (std::uint32_t y = 0; y < image.height; y += 4) {
    for (std::uint32_t x = 0; x < image.width; x += 4) {
      Block block;
      for (std::uint32_t k = 0; k < 16; ++k) block[k] = clampedPixel(image, x + k % 4, y + k / 4);
      if (withAlpha) putAlphaBlock(out, block);
      putColourBlock(out, block);
    }
  }
}

void putPixels(ByteWriter& out, const Image& image, VtfPixels format) {
  if (format == VtfPixels::Rgba8888) {
    out.append(asBytes(image.pixels));
  } else if (format == VtfPixels::Bgr888) {
    for (const Rgba8& pixel : image.pixels) out.put(pixel.b, pixel.g, pixel.r);
  } else {
    putBlocks(out, image, format == VtfPixels::Dxt5);
  }
}

std::uint32_t flagsOf(const Image& image, const VtfOptions& options) {
  constexpr std::uint32_t kNoMips = 0x100;
  constexpr std::uint32_t kEightBitAlpha = 0x2000;
  const bool storesAlpha =
      options.pixels == VtfPixels::Rgba8888 || options.pixels == VtfPixels::Dxt5;
  const bool hasAlpha = std::any_of(image.pixels.begin(), image.pixels.end(),
                                    [](const Rgba8& pixel) { return pixel.a != 255; });
  return options.flags | (options.mips ? 0 : kNoMips) |
         (storesAlpha && hasAlpha ? kEightBitAlpha : 0);
}

}  // namespace

Bytes buildVtf(const Image& image, const VtfOptions& options) {
  std::vector<Image> mips{image};
  while (options.mips && mips.back().pixels.size() > 1) mips.push_back(halved(mips.back()));

  const std::uint32_t minor = options.minorVersion;
  const std::uint32_t headerSize = minor >= 3 ? 88 : minor == 2 ? 80 : 64;
  ByteWriter out;
  out.text("VTF").zeros(1).put(7, minor, headerSize);
  out.put(static_cast<std::uint16_t>(image.width), static_cast<std::uint16_t>(image.height));
  out.put(flagsOf(image, options), std::uint16_t{1}).zeros(6).put(reflectivityOf(image)).zeros(4);
  out.put(1.0F, options.pixels, static_cast<std::uint8_t>(mips.size()), -1).zeros(2);
  if (minor >= 2) out.put(std::uint16_t{1});                           // depth
  if (minor >= 3) out.zeros(3).put(1).zeros(8).put(0x30, headerSize);  // one resource: the pixels
  out.zeros(headerSize - out.size());
  for (std::size_t mip = mips.size(); mip-- > 0;) putPixels(out, mips[mip], options.pixels);
  return out.take();
}

Bytes buildCubemapVtf(const std::array<Image, 6>& faces) {
  constexpr std::uint32_t kCubemapFlag = 0x4000;
  const VtfOptions options{.pixels = VtfPixels::Bgr888,
                           .mips = false,
                           .flags = kVtfClamp | kCubemapFlag,
                           .minorVersion = 5};
  ByteWriter out;
  out.text(asText(buildVtf(faces[0], options)));
  for (const Image& face : std::span(faces).subspan(1)) putPixels(out, face, options.pixels);
  return out.take();
}

Image solidImage(std::uint32_t width, std::uint32_t height, const Rgba8& colour) {
  Image image(width, height);
  std::fill(image.pixels.begin(), image.pixels.end(), colour);
  return image;
}

Vec3 reflectivityOf(const Image& image) {
  DVec3 sum(0);
  for (const Rgba8& pixel : image.pixels) sum += glm::pow(DVec3(pixel) / 255.0, DVec3(2.2));
  return sum / static_cast<double>(image.pixels.size());
}

}  // namespace bsp_to_glb::test
