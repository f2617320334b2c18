#pragma once

#include <optional>
#include <vector>

#include "bsp_to_glb/formats/vtf/vtf.hpp"

namespace bsp_to_glb::vtf {

/// An entry of the table that files have from version 7.3 on.
struct Resource {
  std::uint32_t tag = 0;  // three bytes, the first of which is the lowest
  std::uint8_t flags = 0;
  /// Whether `value` is the data itself, and not its offset in the file.
  bool isInline = false;
  std::uint32_t value = 0;
  /// Of data that states its own length, as all but the images and the thumbnail do.
  std::optional<std::uint32_t> size;

  /// Such as "CRC", or "0x300000" if its bytes are not all printable.
  std::string name() const;
};

/// In file order. `header` must be that of `file`. Throws if a resource's data is outside the file.
std::vector<Resource> listResources(ByteSpan file, const Header& header);

}  // namespace bsp_to_glb::vtf
