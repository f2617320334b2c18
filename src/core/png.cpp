// Written here and not with stb_image_write, whose filter is a process global (atlases and
// textures need different ones at the same time) and whose filter loops do not vectorise.
#include "bsp_to_glb/core/png.hpp"

#include <algorithm>
#include <cstdlib>

#include "bsp_to_glb/core/byte_writer.hpp"
#include "bsp_to_glb/core/compression.hpp"
#include "bsp_to_glb/core/hash.hpp"

namespace bsp_to_glb {
namespace {

constexpr std::size_t kPixelBytes = 4;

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
               const std::uint8_t* __restrict above, std::size_t size,
               std::uint8_t* __restrict out) {
  if (filter == PngFilter::None) {
    std::copy_n(row, size, out);
    return;
  }
  // With nothing to its left, Paeth predicts the first pixel from above too.
  const std::size_t fromAbove = filter == PngFilter::Up ? size : kPixelBytes;
  for (std::size_t i = 0; i < fromAbove; ++i) out[i] = static_cast<std::uint8_t>(row[i] - above[i]);
  for (std::size_t i = fromAbove; i < size; ++i) {
    out[i] = static_cast<std::uint8_t>(
        row[i] - paethPredictor(row[i - kPixelBytes], above[i], above[i - kPixelBytes]));
  }
}

Blob filteredRows(const Image& image, PngFilter filter) {
  const std::size_t rowBytes = image.width * kPixelBytes;
  const std::uint8_t* pixels = asBytes(image.pixels).data();
  const Bytes zeroRow(rowBytes);
  return Blob::filled((rowBytes + 1) * image.height, [&](std::span<std::uint8_t> out) {
    for (std::size_t y = 0; y < image.height; ++y) {
      const std::uint8_t* row = pixels + y * rowBytes;
      std::uint8_t* line = &out[y * (rowBytes + 1)];
      line[0] = static_cast<std::uint8_t>(filter);
      filterRow(filter, row, y == 0 ? zeroRow.data() : row - rowBytes, rowBytes, line + 1);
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

Bytes encodePng(const Image& image, PngFilter filter) {
  const Blob compressed = encodeZlib(filteredRows(image, filter).bytes(), 1);

  constexpr std::uint8_t kBitDepth = 8;
  constexpr std::uint8_t kColourTypeRgba = 6;
  ByteWriter header;
  putBigEndian(header, image.width);
  putBigEndian(header, image.height);
  header.put(kBitDepth, kColourTypeRgba).zeros(3);

  ByteWriter file;
  file.reserve(compressed.size() + 64);
  file.text("\x89PNG\r\n\x1a\n");
  putChunk(file, "IHDR", header.bytes());
  putChunk(file, "IDAT", compressed.bytes());
  putChunk(file, "IEND", {});
  return file.take();
}

}  // namespace bsp_to_glb
