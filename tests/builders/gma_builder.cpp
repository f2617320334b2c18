#include "builders/gma_builder.hpp"

#include "bsp_to_glb/core/hash.hpp"
#include "builders/lzma_encoder.hpp"

namespace bsp_to_glb::test {

GmaBuilder& GmaBuilder::add(std::string_view name, std::string_view content) {
  index_.put(++count_).text(name).zeros(1);
  index_.put(std::uint64_t{content.size()}, crc32(asBytes(content)));
  data_.text(content);
  return *this;
}

Bytes GmaBuilder::bytes() const {
  ByteWriter out;
  out.text("GMAD\3").zeros(16);
  for (const char* text : {"required game", "", "title", "description", "author"}) {
    out.text(text).zeros(1);
  }
  return out.put(std::int32_t{1}).append(index_.bytes()).zeros(4).append(data_.bytes()).take();
}

Bytes GmaBuilder::compressedBytes() const {
  const Bytes plain = bytes();
  const LzmaData lzma = encodeLzma(plain);
  ByteWriter out;
  return out.append(lzma.properties).put(std::uint64_t{plain.size()}).append(lzma.stream).take();
}

}  // namespace bsp_to_glb::test
