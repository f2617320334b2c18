#include "bsp_to_glb/core/error.hpp"

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb {
namespace {

/// A name from a map may hold one, and `what` would end there.
std::string withoutNul(std::string message) {
  return message.find('\0') == std::string::npos ? std::move(message) : printable(message);
}

}  // namespace

void Error::prepend(std::string_view place) {
  message_ = withoutNul(fmt::format("{}: {}", place, message_));
}

void rethrowIfExhausted(const std::error_code& cause) {
  if (cause == std::errc::not_enough_memory) throw std::bad_alloc();
  if (cause == std::errc::too_many_files_open ||
      cause == std::errc::too_many_files_open_in_system) {
    throw OutOfResources("out of file handles; try a smaller --jobs");
  }
}

void throwError(ErrorKind kind, fmt::string_view text, fmt::format_args args) {
  throw Error(kind, withoutNul(fmt::vformat(text, args)));
}

}  // namespace bsp_to_glb
