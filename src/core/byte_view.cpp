#include "bsp_to_glb/core/byte_view.hpp"

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb {
namespace {

/// Shows a negative number from a file as it was stored, not as the size that it converted to.
std::int64_t asStored(std::size_t value) {
  return static_cast<std::int64_t>(value);
}

}  // namespace

ByteView ByteView::records(std::size_t at, std::size_t count, std::size_t stride) const {
  if (stride != 0 && count > size() / stride) {
    fail("{}: need {} records of {} bytes, have {} bytes", name_, asStored(count), stride, size());
  }
  return slice(at, count * stride);
}

std::string_view ByteView::text(std::size_t at, std::size_t size) const {
  const std::string_view field = asText(slice(at, size).bytes_);
  return field.substr(0, field.find('\0'));
}

std::string_view ByteView::cString(std::size_t at) const {
  const std::string_view rest = asText(from(at).bytes_);
  const std::size_t end = rest.find('\0');
  if (end == std::string_view::npos) fail("{}: the text at {} has no end", name_, at);
  return rest.substr(0, end);
}

void ByteView::failOutside(std::size_t at, std::size_t size) const {
  fail("{}: need {} bytes at {}, have {}", name_, asStored(size), asStored(at), bytes_.size());
}

}  // namespace bsp_to_glb
