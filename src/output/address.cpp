#include "bsp_to_glb/output/address.hpp"

#include <fmt/format.h>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::output {

std::string addressOf(std::string_view path) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyz0123456789-._~/";
  std::string address;
  for (const char c : path) {
    address += kPlain.find(toLower(c)) != std::string_view::npos
                   ? std::string(1, c)
                   : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return address;
}

}  // namespace bsp_to_glb::output
