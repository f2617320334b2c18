#include "bsp_to_glb/formats/entities/connections.hpp"

#include <algorithm>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb {

std::optional<Connection> parseConnection(const KeyValue& pair) {
  constexpr char kEscape = '\x1b';
  const bool hasEscape = pair.value.find(kEscape) != std::string_view::npos;
  const char separator = hasEscape ? kEscape : ',';
  const bool declared = hasEscape || pair.key.starts_with("On") || pair.key.starts_with("Out");

  if (std::count(pair.value.begin(), pair.value.end(), separator) != 4) {
    return declared ? std::optional(Connection{.error = "fieldCount"}) : std::nullopt;
  }
  const std::vector<std::string_view> fields = split(pair.value, separator);
  const std::optional<float> delay = parseFloat(fields[3]);
  const std::optional<std::int32_t> maxFires = parseInt(fields[4]);
  if (!declared && !(delay && maxFires)) return std::nullopt;

  if (fields[0].empty()) return Connection{.error = "emptyTarget"};
  if (fields[1].empty()) return Connection{.error = "emptyInput"};
  if (!delay || !std::isfinite(*delay)) return Connection{.error = "invalidDelay"};
  if (!maxFires) return Connection{.error = "invalidMaxFires"};
  return Connection{{}, fields[0], fields[1], fields[2], *delay, *maxFires};
}

}  // namespace bsp_to_glb
