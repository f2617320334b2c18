// Written here and not with stb_image_write, whose filter is a process global (atlases and
// textures need different ones at the same time) and whose filter loops do not vectorise.
#include "bsp_to_glb/image/png.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include <libdeflate.h>

#include "bsp_to_glb/core/byte_writer.hpp"
#include "bsp_to_glb/core/compression.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/core/vector_instructions.hpp"
#include "bsp_to_glb/image/pixel_deflate.hpp"
#include "bsp_to_glb/image/run_deflate.hpp"

namespace bsp_to_glb {
namespace {

constexpr std::size_t kChunkOverhead = 12;
/// For smaller images, the tables of `deflatePixels` cost more time and bytes than it saves.
constexpr std::size_t kLeastPixels = 128 * 128;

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
  for (std::size_t i = 0; i < pixelBytes; ++i)
    out[i] = static_cast<std::uint8_t>(row[i] - above[i]);
  for (std::size_t i = pixelBytes; i < size; ++i) {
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
      withAvx2IfPresent([&] { filterRow(filter, row, above, rowBytes, pixelBytes, line + 1); });
      above = row;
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

ByteWriter startFile(std::uint32_t width, std::uint32_t height, PngChannels channels) {
  constexpr std::uint8_t kBitDepth = 8;
  const std::uint8_t colourType = channels == PngChannels::Rgba ? 6 : 2;
  ByteWriter header;
  putBigEndian(header, width);
  putBigEndian(header, height);
  header.put(kBitDepth, colourType).zeros(3);

  ByteWriter file;
  file.text("\x89PNG\r\n\x1a\n");
  putChunk(file, "IHDR", header.bytes());
  return file;
}

/// zlib's checksum (RFC 1950) of some bytes, in a form that can be joined to that of the next.
struct Adler {
  std::uint64_t value = 1;
  std::uint64_t size = 0;

  void append(const Adler& next) {
    constexpr std::uint64_t kModulus = 65521;
    const std::uint64_t sumBefore = (value & 0xFFFF) + kModulus - 1;
    const std::uint64_t sumOfSums =
        (value >> 16) + (next.value >> 16) + sumBefore * (next.size % kModulus);
    value = sumOfSums % kModulus << 16 | (sumBefore + (next.value & 0xFFFF)) % kModulus;
    size += next.size;
  }
};

Bytes wholeFile(std::uint32_t width, std::uint32_t height, PngChannels channels,
                ByteSpan filtered) {
  const Blob compressed = encodeZlib(filtered, 1);
  ByteWriter file = startFile(width, height, channels);
  file.reserve(file.size() + compressed.size() + 2 * kChunkOverhead);
  putChunk(file, "IDAT", compressed.bytes());
  putChunk(file, "IEND", {});
  return file.take();
}

/// The stream is written straight into the file, and its chunk's length is filled in afterwards.
Bytes unfilteredFile(const Image& image, PngChannels channels) {
  ByteWriter start = startFile(image.width, image.height, channels);
  const std::size_t lengthAt = start.size();
  Bytes file = start.zeros(4).text("IDAT").take();
  const std::size_t streamAt = file.size();
  file.reserve(image.pixels.size() + kKiB);
  deflatePixels(image, channels, file);

  ByteWriter length;
  putBigEndian(length, file.size() - streamAt);
  std::ranges::copy(length.bytes(), &file[lengthAt]);
  ByteWriter end;
  putBigEndian(end, crc32(ByteSpan(file).subspan(lengthAt + 4)));
  putChunk(end, "IEND", {});
  file.insert(file.end(), end.bytes().begin(), end.bytes().end());
  file.shrink_to_fit();
  return file;
}

/// An image that is painted and filtered a few rows at a time.
struct Strips {
  static constexpr std::uint32_t kPixels = 48 * 1024;  // so that a strip stays in the cache

  std::uint32_t width;
  std::uint32_t height;
  const PaintRows& paint;
  std::uint32_t rows = std::max(kPixels / width, 8U);
  std::size_t count = (height + rows - 1) / rows;
  std::size_t lineBytes = sizeof(Rgba8) * width + 1;

  Blob filtered(std::size_t strip) const {
    const std::uint32_t first = static_cast<std::uint32_t>(strip) * rows;
    const std::uint32_t above = first == 0 ? 0 : 1;  // the filter looks one row up
    Image image(width, above + std::min(rows, height - first));
    paint(first - above, image);
    const Blob lines = filteredRows(image, PngFilter::Paeth, PngChannels::Rgba);
    return lines.share(lines.bytes().subspan(above * lineBytes));
  }
};

/// Evenly lit maps repeat themselves, and then a search for repeats is worth its time.
bool repeatsItself(const Strips& strips, ThreadPool& pool) {
  constexpr std::size_t kSamples = 3;
  constexpr std::size_t kSampleBytes = 48 * kKiB;
  std::atomic<std::size_t> byRuns = 0;
  std::atomic<std::size_t> bySearch = 0;
  pool.forEach(kSamples, [&](std::size_t i) {
    const Blob lines = strips.filtered(strips.count * (2 * i + 1) / (2 * kSamples));
    const ByteSpan sample = lines.bytes().last(std::min(lines.size(), kSampleBytes));
    byRuns += deflateRuns(sample).size();
    bySearch += encodeZlib(sample, 1).size();
  });
  // An empty image is small either way.
  constexpr std::size_t kLeastSaving = 2 * kKiB;
  return bySearch + std::max(byRuns / 10, kLeastSaving) < byRuns;
}

Bytes encodeBySearch(const Strips& strips, ThreadPool& pool) {
  const Blob lines =
      Blob::filled(strips.lineBytes * strips.height, [&](std::span<std::uint8_t> out) {
        pool.forEach(strips.count, [&](std::size_t strip) {
          const Blob part = strips.filtered(strip);
          std::memcpy(&out[strip * strips.rows * strips.lineBytes], part.bytes().data(),
                      part.size());
        });
      });
  return wholeFile(strips.width, strips.height, PngChannels::Rgba, lines.bytes());
}

std::vector<Bytes> encodeByRuns(const Strips& strips, ThreadPool& pool) {
  std::vector<Adler> checksums(strips.count);
  std::vector<Bytes> pieces(strips.count + 2);
  pool.forEach(strips.count, [&](std::size_t strip) {
    const Blob lines = strips.filtered(strip);
    checksums[strip] = {libdeflate_adler32(1, lines.bytes().data(), lines.size()), lines.size()};
    const Blob compressed = deflateRuns(lines.bytes());
    ByteWriter chunk;
    chunk.reserve(compressed.size() + kChunkOverhead);
    putChunk(chunk, "IDAT", compressed.bytes());
    pieces[strip + 1] = chunk.take();
  });

  constexpr std::array<std::uint8_t, 2> kZlibHeader{0x78, 0x01};
  ByteWriter head = startFile(strips.width, strips.height, PngChannels::Rgba);
  putChunk(head, "IDAT", kZlibHeader);
  pieces.front() = head.take();

  constexpr std::array<std::uint8_t, 2> kEmptyFinalBlock{0x03, 0x00};
  Adler whole;
  for (const Adler& checksum : checksums) whole.append(checksum);
  ByteWriter end;
  putBigEndian(end.append(kEmptyFinalBlock), whole.value);
  ByteWriter tail;
  putChunk(tail, "IDAT", end.bytes());
  putChunk(tail, "IEND", {});
  pieces.back() = tail.take();
  return pieces;
}

}  // namespace

Bytes encodePng(const Image& image, PngFilter filter, PngChannels channels) {
  if (filter == PngFilter::None && image.pixels.size() >= kLeastPixels)
    return unfilteredFile(image, channels);
  return wholeFile(image.width, image.height, channels,
                   filteredRows(image, filter, channels).bytes());
}

std::vector<Bytes> encodeSmoothPng(std::uint32_t width, std::uint32_t height,
                                   const PaintRows& paint, ThreadPool& pool) {
  const Strips strips{width, height, paint};
  if (!repeatsItself(strips, pool)) return encodeByRuns(strips, pool);
  std::vector<Bytes> whole;
  whole.push_back(encodeBySearch(strips, pool));
  return whole;
}

}  // namespace bsp_to_glb
