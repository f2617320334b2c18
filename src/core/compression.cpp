#include "bsp_to_glb/core/compression.hpp"

#include <algorithm>
#include <array>

#include <libdeflate.h>
#include <lzma.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb {
namespace {

template <class T, class Release>
auto releasedBy(T* handle, Release release) {
  if (handle == nullptr) throw std::bad_alloc();
  return std::unique_ptr<T, Release>(handle, release);
}

lzma_options_lzma lzmaOptions(ByteSpan properties, std::size_t size) {
  const ByteView view("LZMA properties", properties);
  lzma_options_lzma options{};
  options.lc = view.u8(0) % 9U;
  options.lp = view.u8(0) / 9U % 5U;
  options.pb = view.u8(0) / 45U;
  // No match reaches further back than the output is long, whatever the header claims.
  options.dict_size = std::max<std::uint32_t>(
      static_cast<std::uint32_t>(std::min<std::size_t>(view.u32(1), size)), LZMA_DICT_SIZE_MIN);
  return options;
}

void startLzma(lzma_stream& decoder, ByteSpan properties, ByteSpan stream, std::size_t size) {
  lzma_options_lzma options = lzmaOptions(properties, size);
  const std::array<lzma_filter, 2> filters{
      {{LZMA_FILTER_LZMA1, &options}, {LZMA_VLI_UNKNOWN, nullptr}}};
  const lzma_ret status = lzma_raw_decoder(&decoder, filters.data());
  if (status == LZMA_MEM_ERROR) throw std::bad_alloc();
  if (status != LZMA_OK) fail("the LZMA header is damaged");
  decoder.next_in = stream.data();
  decoder.avail_in = stream.size();
}

Blob inflateWith(decltype(&libdeflate_zlib_decompress) inflate, ByteSpan stream, std::size_t size) {
  const auto decoder = releasedBy(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  return Blob::filled(size, [&](std::span<std::uint8_t> out) {
    if (inflate(decoder.get(), stream.data(), stream.size(), out.data(), size, nullptr) !=
        LIBDEFLATE_SUCCESS) {
      fail("the deflate data is damaged, or does not hold the stated {} bytes", size);
    }
  });
}

}  // namespace

Blob decodeLzmaToItsEnd(ByteSpan properties, ByteSpan stream, std::size_t limit) {
  lzma_stream decoder{};
  const auto end = releasedBy(&decoder, lzma_end);
  startLzma(decoder, properties, stream, limit);
  Bytes out;
  for (lzma_ret status = LZMA_OK; status != LZMA_STREAM_END;) {
    out.resize(out.size() + kMiB);
    decoder.next_out = &out[out.size() - kMiB];
    decoder.avail_out = kMiB;
    status = lzma_code(&decoder, LZMA_FINISH);
    out.resize(out.size() - decoder.avail_out);
    if (status != LZMA_OK && status != LZMA_STREAM_END)
      fail("the LZMA data is damaged, or cut short");
    if (out.size() > limit) fail("it unpacks to more than the limit of {} MiB", limit / kMiB);
  }
  return Blob(std::move(out));
}

Blob decodeLzma(ByteSpan properties, ByteSpan stream, std::size_t size) {
  lzma_stream decoder{};
  const auto end = releasedBy(&decoder, lzma_end);
  startLzma(decoder, properties, stream, size);
  return Blob::filled(size, [&](std::span<std::uint8_t> out) {
    decoder.next_out = out.data();
    decoder.avail_out = size;
    // Valve's streams have no end marker: they are done when the output is full.
    while (decoder.avail_out != 0 && lzma_code(&decoder, LZMA_RUN) == LZMA_OK) {
    }
    if (decoder.avail_out != 0) {
      fail("the LZMA data is damaged: it gives {} of {} bytes", size - decoder.avail_out, size);
    }
  });
}

Blob decodeDeflate(ByteSpan stream, std::size_t size) {
  return inflateWith(libdeflate_deflate_decompress, stream, size);
}

Blob decodeZlib(ByteSpan stream, std::size_t size) {
  return inflateWith(libdeflate_zlib_decompress, stream, size);
}

bool zlibHoldsMoreThan(ByteSpan stream, std::size_t size) {
  const auto decoder = releasedBy(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  libdeflate_result result{};
  Blob::filled(size, [&](std::span<std::uint8_t> out) {
    result = libdeflate_zlib_decompress(decoder.get(), stream.data(), stream.size(), out.data(),
                                        size, nullptr);
  });
  return result == LIBDEFLATE_INSUFFICIENT_SPACE;
}

Blob decodeZstd(ByteSpan stream, std::size_t size) {
  return Blob::filled(size, [&](std::span<std::uint8_t> out) {
    const std::size_t result = ZSTD_decompress(out.data(), size, stream.data(), stream.size());
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (result != size) {
      fail("the Zstandard data is damaged, or does not hold the stated {} bytes", size);
    }
  });
}

Blob encodeZlib(ByteSpan bytes, int level) {
  const auto encoder = releasedBy(libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  std::size_t size = 0;
  const Blob room =
      Blob::filled(libdeflate_zlib_compress_bound(encoder.get(), bytes.size()),
                   [&](std::span<std::uint8_t> out) {
                     size = libdeflate_zlib_compress(encoder.get(), bytes.data(), bytes.size(),
                                                     out.data(), out.size());
                   });
  return room.share(room.bytes().first(size));
}

}  // namespace bsp_to_glb
