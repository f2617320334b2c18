#include "bsp_to_glb/game/light_styles.hpp"

#include <algorithm>
#include <array>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::game {
namespace {

constexpr std::int32_t kStartsDark = 1;

/// The styles from 1 on, which are the same in all of these games. A letter lasts a tenth of a
/// second; "a" is dark, and "m" is the light as it was baked.
constexpr std::array<std::string_view, 12> kStockPatterns{
    "mmnmmommommnonmmonqnmmo",
    "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
    "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
    "mamamamamama",
    "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
    "nmonqnmomnmomomno",
    "mmmaaaabcdefgmmmmaaaammmaamm",
    "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
    "aaaaaaaazzzzzzzz",
    "mmamammmmammamamaaamammma",
    "abcdefghijklmnopqrrqponmlkjihgfedcba",
    "mmnnmmnnnmmnn"};

std::vector<float> brightnessesOf(std::string_view pattern) {
  constexpr std::size_t kLongest = 256;
  std::vector<float> values;
  for (const char letter : pattern.substr(0, kLongest))
    values.push_back(static_cast<float>(std::clamp(toLower(letter), 'a', 'z') - 'a') / ('m' - 'a'));
  return values;
}

/// The compiler gives a named light a switch, and keeps the style that it had as `defaultstyle`.
std::string_view patternOf(const Entity& light) {
  if (light.hasSpawnFlag(kStartsDark)) return "a";
  if (!trim(light.text("pattern")).empty()) return trim(light.text("pattern"));
  const std::size_t stock = light.integer("defaultstyle");
  return stock >= 1 && stock <= kStockPatterns.size() ? kStockPatterns[stock - 1] : "m";
}

}  // namespace

bool startsDark(const Entity& light) {
  return !light.text("targetname").empty() && light.hasSpawnFlag(kStartsDark);
}

std::optional<std::uint16_t> bakedStyleOf(const Entity& light) {
  const auto style = static_cast<std::uint16_t>(std::clamp(light.integer("style"), 0, 254));
  return startsDark(light) && style < kFirstSwitchedStyle ? std::nullopt : std::optional(style);
}

LightStyles::LightStyles(const EntityList& entities) {
  for (const Entity& entity : entities) {
    if (!startsWithNoCase(entity.classname(), "light")) continue;
    const std::size_t style = entity.integer("style");
    if (style >= kFirstSwitchedStyle && style < off_.size())
      off_[style] = entity.hasSpawnFlag(kStartsDark);
  }
}

std::map<std::uint16_t, std::vector<float>> lightStylePatterns(const EntityList& entities) {
  std::map<std::uint16_t, std::vector<float>> patterns;
  for (std::size_t i = 0; i < kStockPatterns.size(); ++i)
    patterns[static_cast<std::uint16_t>(i + 1)] = brightnessesOf(kStockPatterns[i]);
  for (const Entity& entity : entities) {
    const std::size_t style = entity.integer("style");
    if (startsWithNoCase(entity.classname(), "light") && style >= kFirstSwitchedStyle &&
        style <= UINT8_MAX)
      patterns[static_cast<std::uint16_t>(style)] = brightnessesOf(patternOf(entity));
  }
  return patterns;
}

}  // namespace bsp_to_glb::game
