#include "bsp_to_glb/formats/minecraft/block_states.hpp"

#include <algorithm>
#include <map>

#include <fmt/ranges.h>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::minecraft {
namespace {

using StateProperties = std::map<std::string_view, std::string_view>;

bool isMadeOf(std::string_view text, std::string_view more = "") {
  return !text.empty() && std::all_of(text.begin(), text.end(), [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' ||
           more.find(c) != std::string_view::npos;
  });
}

StateProperties readProperties(std::string_view list) {
  StateProperties properties;
  if (trim(list).empty()) return properties;
  for (const std::string_view pair : split(list, ',')) {
    const std::vector<std::string_view> sides = split(pair, '=');
    if (sides.size() != 2 || !isMadeOf(trim(sides[0])) || !isMadeOf(trim(sides[1])))
      fail("\"{}\" is no property, such as facing=north", pair);
    if (!properties.emplace(trim(sides[0]), trim(sides[1])).second)
      fail("the property {} is given twice", trim(sides[0]));
  }
  return properties;
}

StateProperties withDefaults(std::string_view name, const StateProperties& given) {
  static const StateProperties kPropertiesOfBlock = [] {
    StateProperties all;
    for (const BlockFamily& family : blockFamilies()) {
      for (const std::string_view each : words(family.names)) all[each] = family.properties;
    }
    return all;
  }();
  const auto block = kPropertiesOfBlock.find(name);
  if (block == kPropertiesOfBlock.end()) fail("Minecraft 1.20.1 has no block \"{}\"", name);
  StateProperties whole;
  for (const std::string_view property : words(block->second)) {
    const std::string_view key = property.substr(0, property.find('='));
    const std::vector<std::string_view> values = split(property.substr(key.size() + 1), '|');
    whole[key] = given.contains(key) ? given.at(key) : values.front();
    if (std::count(values.begin(), values.end(), whole[key]) == 0)
      fail("the {} of {} is one of {}, not {}", key, name, fmt::join(values, ", "), whole[key]);
  }
  for (const auto& [key, value] : given) {
    if (!whole.contains(key)) fail("{} has no property {}", name, key);
  }
  return whole;
}

}  // namespace

std::string completeState(std::string_view written) {
  const std::string text = toLower(trim(written));
  const std::size_t bracket = std::min(text.find('['), text.size());
  std::vector<std::string_view> id = split(trim(std::string_view(text).substr(0, bracket)), ':');
  if (id.size() == 1) id.insert(id.begin(), "minecraft");
  if (id.size() != 2 || !isMadeOf(id[0], ".-") || !isMadeOf(id[1], ".-/") ||
      (bracket < text.size() && text.back() != ']'))
    fail("\"{}\" is no block, such as stone or oak_log[axis=x]", trim(written));
  StateProperties properties;
  if (bracket < text.size())
    properties =
        readProperties(std::string_view(text).substr(bracket + 1, text.size() - bracket - 2));
  if (id[0] == "minecraft") properties = withDefaults(id[1], properties);
  std::string list;
  for (const auto& [key, value] : properties)
    list += fmt::format("{}{}={}", list.empty() ? '[' : ',', key, value);
  return fmt::format("{}:{}{}{}", id[0], id[1], list, list.empty() ? "" : "]");
}

}  // namespace bsp_to_glb::minecraft
