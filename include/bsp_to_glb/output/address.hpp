#pragma once

#include <string>
#include <string_view>

namespace bsp_to_glb::output {

/// A relative path as an address (RFC 3986), which needs no further escaping in HTML or JSON.
std::string addressOf(std::string_view path);

}  // namespace bsp_to_glb::output
