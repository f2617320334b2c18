#include "bsp_to_glb/formats/vtf/resources.hpp"

#include <algorithm>

#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb::vtf {

std::string Resource::name() const {
  std::string text{static_cast<char>(tag), static_cast<char>(tag >> 8),
                   static_cast<char>(tag >> 16)};
  if (std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; }))
    return text;
  return fmt::format("0x{:02x}{:02x}{:02x}", tag & 255, tag >> 8 & 255, tag >> 16);
}

std::vector<Resource> listResources(ByteSpan file, const Header& header) {
  constexpr std::size_t kCountAt = 68;
  constexpr std::size_t kTableAt = 80;
  constexpr std::size_t kEntrySize = 8;
  constexpr std::uint32_t kThumbnail = 0x01;
  constexpr std::uint32_t kImages = 0x30;
  constexpr std::uint8_t kHasNoData = 0x02;
  std::vector<Resource> resources;
  if (header.versionMinor < 3) return resources;

  const ByteView view("VTF", file);
  const ByteView table = view.records(kTableAt, view.u32(kCountAt), kEntrySize);
  for (std::size_t at = 0; at < table.size(); at += kEntrySize) {
    Resource resource{.tag = table.u32(at) & 0xFFFFFF,
                      .flags = table.u8(at + 3),
                      .isInline = (table.u8(at + 3) & kHasNoData) != 0,
                      .value = table.u32(at + 4)};
    if (!resource.isInline && resource.tag != kThumbnail && resource.tag != kImages) {
      resource.size = view.u32(resource.value);
      if (!view.holds(std::size_t{resource.value} + 4, *resource.size))
        fail("the resource {} ends outside the file", resource.name());
    }
    resources.push_back(resource);
  }
  return resources;
}

}  // namespace bsp_to_glb::vtf
