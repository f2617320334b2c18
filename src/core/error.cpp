#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb {

void Error::prepend(std::string_view place) {
  message_ = fmt::format("{}: {}", place, message_);
}

void throwError(ErrorKind kind, fmt::string_view text, fmt::format_args args) {
  throw Error(kind, fmt::vformat(text, args));
}

}  // namespace bsp_to_glb
