#include "bsp_to_glb/formats/quake/textures.hpp"

#include <algorithm>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"

namespace bsp_to_glb::quake {
namespace {

constexpr std::size_t kPaletteSize = 768;

}  // namespace

glm::uvec2 readTextureSize(ByteView header, std::size_t at) {
  const glm::uvec2 size(header.u32(at), header.u32(at + 4));
  if (std::min(size.x, size.y) == 0 || std::max(size.x, size.y) > limits::kQuakeTextureSide) {
    fail("a size of {}x{} is outside 1 to {}", size.x, size.y, limits::kQuakeTextureSide);
  }
  return size;
}

Palette readPalette(ByteSpan bytes) {
  const ByteView rgb = ByteView("palette", bytes).slice(0, kPaletteSize);
  Palette palette;
  for (std::size_t i = 0; i < palette.size(); ++i) {
    palette[i] = {rgb.u8(3 * i), rgb.u8(3 * i + 1), rgb.u8(3 * i + 2), 255};
  }
  return palette;
}

Palette readPcxPalette(ByteSpan file) {
  constexpr std::size_t kHeaderSize = 128;
  constexpr std::uint8_t kMagic = 10;
  if (file.size() < kHeaderSize + kPaletteSize || file[0] != kMagic) {
    fail("it is not a PCX image with a palette");
  }
  return readPalette(file.last(kPaletteSize));
}

IndexedTexture readMiptex(ByteView bytes) {
  IndexedTexture texture{bytes.text(0, 16), glm::uvec2(0), {}, {}};
  const bool isExternal = bytes.u32(24) == 0;
  if (!isExternal || bytes.u64(16) != 0) texture.size = readTextureSize(bytes, 16);
  if (isExternal) return texture;
  texture.indices = bytes.records(bytes.u32(24), texture.size.y, texture.size.x).bytes();
  const std::size_t end =
      bytes.u32(36) + std::size_t{texture.size.x / 8} * (texture.size.y / 8);  // of the fourth mip
  if (bytes.holds(end, 2 + kPaletteSize) && bytes.u16(end) == std::tuple_size_v<Palette>) {
    texture.palette = bytes.slice(end + 2, kPaletteSize).bytes();
  }
  return texture;
}

IndexedTexture readWal(ByteSpan file) {
  const ByteView bytes(".wal", file);
  const glm::uvec2 size = readTextureSize(bytes, 32);
  return {bytes.text(0, 32), size,         bytes.records(bytes.u32(40), size.y, size.x).bytes(), {},
          bytes.u32(88),     bytes.u32(92)};
}

IndexedTexture PcxImage::texture() const {
  return {.size = size,
          .indices = bytes.bytes().first(std::size_t{size.x} * size.y),
          .palette = bytes.bytes().last(kPaletteSize)};
}

// ZSoft's PCX Technical Reference Manual, revision 5.
PcxImage readPcx(ByteSpan file) {
  constexpr std::size_t kHeaderSize = 128;
  constexpr std::uint8_t kRunMark = 0xC0;
  readPcxPalette(file);
  const ByteView bytes("PCX", file.first(file.size() - kPaletteSize));
  if (bytes.u8(3) != 8 || bytes.u8(65) != 1)
    fail(ErrorKind::Unsupported, "it does not have 256 colours");
  const glm::uvec2 size(bytes.u16(8) - bytes.u16(4) + 1, bytes.u16(10) - bytes.u16(6) + 1);
  const std::size_t rowBytes = bytes.u16(66);
  if (std::min(size.x, size.y) == 0 || std::max(size.x, size.y) > limits::kQuakeTextureSide ||
      rowBytes < size.x) {
    fail("a size of {}x{} is outside 1 to {}, or wider than its rows", size.x, size.y,
         limits::kQuakeTextureSide);
  }
  Bytes pixels;
  std::size_t column = 0;
  for (std::size_t at = kHeaderSize; pixels.size() < std::size_t{size.x} * size.y;) {
    const std::size_t run = bytes.u8(at) >= kRunMark ? bytes.u8(at++) - kRunMark : 1;
    const std::uint8_t index = bytes.u8(at++);
    for (std::size_t i = 0; i < run; ++i, column = (column + 1) % rowBytes) {
      if (column < size.x) pixels.push_back(index);
    }
  }
  pixels.insert(pixels.end(), file.end() - kPaletteSize, file.end());
  return {.size = size, .bytes = Blob(std::move(pixels))};
}

std::vector<ByteView> splitTextureLump(ByteView lump) {
  if (lump.empty()) return {};
  const std::size_t count = lump.u32(0);
  if (count > limits::kMaterials)
    fail("textures: {} is over the limit of {}", count, limits::kMaterials);
  const ByteView offsets = lump.records(4, count, 4);
  std::vector<std::size_t> ends{lump.size()};
  for (std::size_t i = 0; i < count; ++i) ends.push_back(offsets.u32(4 * i));
  std::sort(ends.begin(), ends.end());

  std::vector<ByteView> textures(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t start = offsets.u32(4 * i);
    if (start >= lump.size()) continue;
    textures[i] = lump.slice(start, *std::upper_bound(ends.begin(), ends.end(), start) - start);
  }
  return textures;
}

Image paint(const IndexedTexture& texture, const Palette& palette) {
  Image image(texture.size.x, texture.size.y);
  std::transform(texture.indices.begin(), texture.indices.end(), image.pixels.begin(),
                 [&](std::uint8_t index) { return palette[index]; });
  return image;
}

}  // namespace bsp_to_glb::quake
