#pragma once

#include "bsp_to_glb/formats/entities/entities.hpp"

// Readings of an entity's keys that the rules of several classes share.
namespace bsp_to_glb::game {

/// The games cannot tell a key that is 0 from one that is absent.
float numberOr(const Entity& entity, std::string_view key, float fallback);

/// Far above any size, speed or rate of a real map, and far from overflowing when it is multiplied.
constexpr float kLargestAmount = 100'000;

/// A size, a speed or a rate, from 0 to `most`.
float amountOf(const Entity& entity, std::string_view key, float fallback,
               float most = kLargestAmount);

/// A key of three bytes, in sRGB from 0 to 1.
Vec3 srgbColourOf(const Entity& entity, std::string_view key, const Vec3& fallback = Vec3(255));
/// The same as linear light.
Vec3 linearColourOf(const Entity& entity, std::string_view key, const Vec3& fallback = Vec3(255));

/// Of a `func_conveyor`, in units a second.
std::int32_t conveyorSpeedOf(const Entity& conveyor);

}  // namespace bsp_to_glb::game
