#pragma once

#include <bitset>
#include <map>
#include <vector>

#include "bsp_to_glb/formats/entities/entities.hpp"

namespace bsp_to_glb::game {

/// Light styles from this one on are switches. Those below it flicker or pulse.
constexpr std::uint16_t kFirstSwitchedStyle = 32;

/// Whether a light entity is off when the map starts. Only one with a name can be switched.
bool startsDark(const Entity& light);

/// The style into which a light is baked. Nothing for one that starts dark and has no style of its
/// own to be switched by.
std::optional<std::uint16_t> bakedStyleOf(const Entity& light);

/// Which light styles shine when the map starts. Those below 32 flicker or pulse, and count as
/// on. The others are switches, on unless their light starts dark.
class LightStyles {
 public:
  explicit LightStyles(const EntityList& entities);

  bool isOn(std::size_t style) const { return style >= off_.size() || !off_[style]; }

 private:
  std::bitset<256> off_;
};

/// As in `level::Environment::lightStyles`.
std::map<std::uint16_t, std::vector<float>> lightStylePatterns(const EntityList& entities);

}  // namespace bsp_to_glb::game
