#include "bsp_to_glb/formats/gma/gma.hpp"

#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/compression.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::gma {
namespace {

constexpr std::uint8_t kNewestVersion = 3;

/// An .lzma file has five property bytes and a 64-bit size before its stream.
Blob unwrapped(Blob file) {
  using namespace std::string_view_literals;
  const ByteView view("LZMA header", file.bytes());
  if (!view.startsWith("\x5D\0\0"sv)) return file;
  const std::size_t limit = std::min(limits::kFileBytes, limits::kUnpackedBytes(file.size()));
  constexpr std::uint64_t kUnknownSize = UINT64_MAX;
  if (view.u64(5) == kUnknownSize)
    return decodeLzmaToItsEnd(view.slice(0, 5).bytes(), view.from(13).bytes(), limit);
  if (view.u64(5) > limit) fail("the compressed addon states a size of over {} MiB", limit / kMiB);
  return decodeLzma(view.slice(0, 5).bytes(), view.from(13).bytes(), view.u64(5));
}

std::string_view takeString(ByteView& rest) {
  const std::string_view text = rest.cString(0);
  rest = rest.from(text.size() + 1);
  return text;
}

ByteView afterHeader(ByteView file) {
  if (!file.startsWith("GMAD")) fail("not a GMA file");
  const std::uint8_t version = file.u8(4);
  if (version > kNewestVersion) {
    fail(ErrorKind::Unsupported, "GMA version {} is not supported", version);
  }
  ByteView rest = file.from(21);  // past a Steam id and a time
  for (bool inRequiredContent = version > 1; inRequiredContent;) {
    inRequiredContent = !takeString(rest).empty();
  }
  for (int i = 0; i < 3; ++i) takeString(rest);  // title, description, author
  return rest.from(4);                           // past the addon's own version
}

}  // namespace

Archive::Archive(Blob file) : file_(unwrapped(std::move(file))) {
  ByteView rest = afterHeader(ByteView("GMA index", file_.bytes()));
  for (std::uint64_t offset = 0; rest.u32(0) != 0; rest = rest.from(12)) {
    if (entries_.size() == limits::kArchiveEntries)
      fail("more than {} entries", limits::kArchiveEntries);
    rest = rest.from(4);
    const std::string_view name = takeString(rest);
    const std::uint64_t size = rest.u64(0);
    if (size > limits::kGmaEntryBytes) fail("{} claims {} bytes", printable(name), size);
    entries_.push_back({name, offset, size, rest.u32(8)});
    offset += size;
  }
  data_ = rest.from(4).bytes();
}

Blob Archive::read(const Entry& entry) const {
  const ByteSpan content = ByteView("GMA data", data_).slice(entry.offset, entry.size).bytes();
  if (entry.crc != 0) requireCrc(content, entry.crc);
  return file_.share(content);
}

}  // namespace bsp_to_glb::gma
