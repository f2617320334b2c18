#include "bsp_to_glb/formats/sound/captions.hpp"

#include <filesystem>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::sound {
namespace {

constexpr std::size_t kCaptionEntrySize = 12;

std::string utf8Of(const ByteView& utf16) {
  std::u16string units;
  for (std::size_t at = 0; utf16.holds(at, 2) && utf16.u16(at) != 0; at += 2)
    units += static_cast<char16_t>(utf16.u16(at));
  try {
    return std::string(asText(asBytes(std::filesystem::path(units).u8string())));
  } catch (const std::system_error&) {
    fail("a caption is not UTF-16");
  }
}

std::string withoutCaptionTags(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::size_t tagEnd = text.front() == '<' ? text.find('>') : std::string_view::npos;
    if (tagEnd == std::string_view::npos) {
      plain += text.front();
    } else if (startsWithNoCase(text, "<cr>")) {
      plain += '\n';
    }
    text.remove_prefix(tagEnd == std::string_view::npos ? 1 : tagEnd + 1);
  }
  return std::string(trim(plain));
}

}  // namespace

Captions::Captions(ByteSpan file) {
  const ByteView view("captions", file);
  if (!view.startsWith("VCCD") || view.u32(4) != 1) fail("it is not a file of compiled captions");
  requireAtMost(view.u32(16), limits::kCaptions, "captions");
  blockSize_ = view.u32(12);
  entries_ = view.records(24, view.u32(16), kCaptionEntrySize);
  blocks_ = view.from(view.u32(20));
}

std::string Captions::find(std::string_view soundName) const {
  const std::uint32_t key = crc32(asBytes(toLower(soundName)));
  for (std::size_t at = 0; at < entries_.size(); at += kCaptionEntrySize) {
    if (entries_.u32(at) != key) continue;
    const std::size_t start = entries_.u32(at + 4) * blockSize_ + entries_.u16(at + 8);
    return withoutCaptionTags(utf8Of(blocks_.slice(start, entries_.u16(at + 10))));
  }
  return {};
}

}  // namespace bsp_to_glb::sound
