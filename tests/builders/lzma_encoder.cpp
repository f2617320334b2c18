#include "builders/lzma_encoder.hpp"

#include <lzma.h>

#include "bsp_to_glb/core/byte_writer.hpp"
#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb::test {

LzmaData encodeLzma(ByteSpan bytes) {
  lzma_options_lzma options{};
  lzma_lzma_preset(&options, 1);
  std::array<lzma_filter, 2> filters{{{LZMA_FILTER_LZMA1, &options}, {LZMA_VLI_UNKNOWN, nullptr}}};
  LzmaData data{{}, Bytes(lzma_stream_buffer_bound(bytes.size()))};
  std::size_t size = 0;
  if (lzma_properties_encode(filters.data(), data.properties.data()) != LZMA_OK ||
      lzma_raw_buffer_encode(filters.data(), nullptr, bytes.data(), bytes.size(),
                             data.stream.data(), &size, data.stream.size()) != LZMA_OK) {
    fail("liblzma could not encode {} bytes", bytes.size());
  }
  data.stream.resize(size);
  return data;
}

Bytes encodeLzmaLump(ByteSpan bytes) {
  const LzmaData data = encodeLzma(bytes);
  ByteWriter lump;
  lump.text("LZMA").put(static_cast<std::uint32_t>(bytes.size()),
                        static_cast<std::uint32_t>(data.stream.size()), data.properties);
  return lump.append(data.stream).take();
}

}  // namespace bsp_to_glb::test
