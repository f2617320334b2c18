#include "builders/zip_builder.hpp"

#include "bsp_to_glb/core/compression.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "builders/lzma_encoder.hpp"

namespace bsp_to_glb::test {
namespace {

using U16 = std::uint16_t;
using U32 = std::uint32_t;

constexpr U16 kVersion = 20;

Bytes pack(ByteSpan content, ZipMethod method) {
  ByteWriter out;
  if (method == ZipMethod::Deflate) {
    // Raw deflate is a zlib stream without its 2-byte header and 4-byte checksum.
    const Blob zlib = encodeZlib(content, 6);
    out.append(zlib.bytes().subspan(2, zlib.size() - 6));
  } else if (method == ZipMethod::Lzma) {
    const LzmaData lzma = encodeLzma(content);
    constexpr U16 kSdkVersion = 0x1409;
    out.put(kSdkVersion, static_cast<U16>(lzma.properties.size()));
    out.append(lzma.properties).append(lzma.stream);
  } else {
    out.append(content);
  }
  return out.take();
}

}  // namespace

ZipBuilder& ZipBuilder::add(std::string_view name, ByteSpan content, ZipMethod method) {
  const Bytes packed = pack(content, method);
  ByteWriter fields;  // the part that the entry's header and its directory record share
  fields.put(kVersion, U16{0}, method, U32{0}, crc32(content), static_cast<U32>(packed.size()),
             static_cast<U32>(content.size()), static_cast<U16>(name.size()), U16{0});

  directory_.text("PK\1\2").put(kVersion).append(fields.bytes()).zeros(10);
  directory_.put(static_cast<U32>(entries_.size())).text(name);
  entries_.text("PK\3\4").append(fields.bytes()).text(name).append(packed);
  ++count_;
  return *this;
}

Bytes ZipBuilder::bytes(std::string_view comment) const {
  ByteWriter out;
  out.append(entries_.bytes()).append(directory_.bytes()).text("PK\5\6").zeros(4);
  out.put(count_, count_, static_cast<U32>(directory_.size()), static_cast<U32>(entries_.size()));
  out.put(static_cast<U16>(comment.size())).text(comment);
  return out.take();
}

}  // namespace bsp_to_glb::test
