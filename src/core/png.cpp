// Written here and not with stb_image_write, whose filter is a process global (atlases and
// textures need different ones at the same time) and whose filter loops do not vectorise.
#include "bsp_to_glb/core/png.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "bsp_to_glb/core/byte_writer.hpp"
#include "bsp_to_glb/core/compression.hpp"
#include "bsp_to_glb/core/hash.hpp"

namespace bsp_to_glb {
namespace {

/// PNG specification, section 9.4, in 16-bit arithmetic without branches so that it vectorises.
std::uint8_t paethPredictor(std::int16_t left, std::int16_t up, std::int16_t upLeft) {
  const auto distance = [](int value) {
    const auto narrow = static_cast<std::int16_t>(value);
    return std::max(narrow, static_cast<std::int16_t>(-narrow));
  };
  const std::int16_t toLeft = distance(up - upLeft);
  const std::int16_t toUp = distance(left - upLeft);
  const std::int16_t toUpLeft = distance(left + up - 2 * upLeft);
  const std::int16_t nearerAbove = toUp <= toUpLeft ? up : upLeft;
  return static_cast<std::uint8_t>(toLeft <= std::min(toUp, toUpLeft) ? left : nearerAbove);
}

void filterRow(PngFilter filter, const std::uint8_t* __restrict row,
               const std::uint8_t* __restrict above, std::size_t size, std::size_t pixelBytes,
               std::uint8_t* __restrict out) {
  if (filter == PngFilter::None) {
    std::copy_n(row, size, out);
    return;
  }
  // With nothing to its left, Paeth predicts the first pixel from above too.
  const std::size_t fromAbove = filter == PngFilter::Up ? size : pixelBytes;
  for (std::size_t i = 0; i < fromAbove; ++i) out[i] = static_cast<std::uint8_t>(row[i] - above[i]);
  for (std::size_t i = fromAbove; i < size; ++i) {
    out[i] = static_cast<std::uint8_t>(
        row[i] - paethPredictor(row[i - pixelBytes], above[i], above[i - pixelBytes]));
  }
}

/// `spare` has room for the row and one byte more.
const std::uint8_t* rowOf(const Image& image, std::size_t y, PngChannels channels, Bytes& spare) {
  const Rgba8* pixels = &image.at(0, y);
  if (channels == PngChannels::Rgba) return &pixels->r;
  for (std::size_t x = 0; x < image.width; ++x) std::memcpy(&spare[3 * x], &pixels[x], 4);
  return spare.data();
}

Blob filteredRows(const Image& image, PngFilter filter, PngChannels channels) {
  const auto pixelBytes = static_cast<std::size_t>(channels);
  const std::size_t rowBytes = image.width * pixelBytes;
  std::array spare{Bytes(rowBytes + 1), Bytes(rowBytes + 1)};
  const std::uint8_t* above = spare[1].data();
  return Blob::filled((rowBytes + 1) * image.height, [&](std::span<std::uint8_t> out) {
    for (std::size_t y = 0; y < image.height; ++y) {
      const std::uint8_t* row = rowOf(image, y, channels, spare[y % 2]);
      std::uint8_t* line = &out[y * (rowBytes + 1)];
      line[0] = static_cast<std::uint8_t>(filter);
      filterRow(filter, row, std::exchange(above, row), rowBytes, pixelBytes, line + 1);
    }
  });
}

void putBigEndian(ByteWriter& out, std::size_t value) {
  for (const int shift : {24, 16, 8, 0}) out.put(static_cast<std::uint8_t>(value >> shift));
}

void putChunk(ByteWriter& out, std::string_view type, ByteSpan data) {
  putBigEndian(out, data.size());
  out.text(type).append(data);
  putBigEndian(out, crc32(data, crc32(asBytes(type))));
}

}  // namespace

Bytes encodePng(const Image& image, PngFilter filter, PngChannels channels) {
  const Blob compressed = encodeZlib(filteredRows(image, filter, channels).bytes(), 1);

  constexpr std::uint8_t kBitDepth = 8;
  const std::uint8_t colourType = channels == PngChannels::Rgba ? 6 : 2;
  ByteWriter header;
  putBigEndian(header, image.width);
  putBigEndian(header, image.height);
  header.put(kBitDepth, colourType).zeros(3);

  ByteWriter file;
  file.reserve(compressed.size() + 64);
  file.text("\x89PNG\r\n\x1a\n");
  putChunk(file, "IHDR", header.bytes());
  putChunk(file, "IDAT", compressed.bytes());
  putChunk(file, "IEND", {});
  return file.take();
}

}  // namespace bsp_to_glb
