#include "bsp_to_glb/game/entity_keys.hpp"

#include <algorithm>

#include "bsp_to_glb/core/colour.hpp"

namespace bsp_to_glb::game {

float numberOr(const Entity& entity, std::string_view key, float fallback) {
  const float value = entity.number(key);
  return value != 0 ? value : fallback;
}

float amountOf(const Entity& entity, std::string_view key, float fallback, float most) {
  return std::clamp(entity.number(key, fallback), 0.0F, most);
}

Vec3 srgbColourOf(const Entity& entity, std::string_view key, const Vec3& fallback) {
  return saturate(entity.vector(key, fallback) / 255.0F);
}

Vec3 linearColourOf(const Entity& entity, std::string_view key, const Vec3& fallback) {
  return srgbToLinear(srgbColourOf(entity, key, fallback));
}

std::int32_t conveyorSpeedOf(const Entity& conveyor) {
  return static_cast<std::int32_t>(
      std::clamp(numberOr(conveyor, "speed", 100), -kLargestAmount, kLargestAmount));
}

}  // namespace bsp_to_glb::game
