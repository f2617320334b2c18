#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "bsp_to_glb/lighting/emitter.hpp"

namespace bsp_to_glb::lighting {

struct Lamp {
  Emitter emitter;
  std::uint16_t style = 0;
  /// The share of its light that a surface takes at any angle, as in Quake.
  float wrap = 0;
  /// Quake's spotlight: the cosines between which it goes from dark to full.
  std::optional<Vec2> cone;
  /// Of a patch of a glowing texture. Its light does not grow without end near it.
  float area = 0;
};

/// The lights of a map, and the rules of its compiler.
struct LightRig {
  std::vector<Lamp> lamps;
  /// What a surface gets that sees nothing but sky, above the horizon or below it.
  Vec3 skyAbove{0};
  Vec3 skyBelow{0};
  /// No surface is darker.
  Vec3 minimum{0};
  /// The share of what a surface reflects that lights others, and how much of its colour that has.
  float bounce = 0;
  float bounceColour = 1;
  /// How much corners are darkened, by walls up to this far.
  float dirt = 0;
  float dirtDepth = 128;
  /// The Quake family sums light as it is displayed, up to twice the texture's own brightness, and
  /// raises its share of that to this power. Without one, light is linear.
  std::optional<float> displayPower;

  /// From a sum of light to a value of a `LightGrid`.
  Vec3 toLinear(const Vec3& sum) const {
    const Vec3 positive = glm::clamp(sum, 0.0F, 1e6F);
    if (!displayPower) return positive;
    const float excess = std::max({2.0F, positive.r, positive.g, positive.b});
    constexpr float kGamma = 2.2F;
    constexpr float kTwiceAsLinear = 4.5948F;  // 2 to the power of the gamma
    return glm::pow(positive / excess, Vec3(*displayPower * kGamma)) * kTwiceAsLinear;
  }
};

}  // namespace bsp_to_glb::lighting
