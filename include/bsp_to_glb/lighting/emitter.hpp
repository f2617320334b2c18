#pragma once

#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb::lighting {

/// A source of light as a light compiler sees it. Every number is finite.
struct Emitter {
  enum class Kind : std::uint8_t {
    Surface,  // a patch of a glowing texture
    Point,
    Spot,
    Sun,
    Linear,  // it fades evenly, and ends `attenuation.y` units away
  };

  Kind kind = Kind::Point;
  Vec3 origin{0};
  Vec3 intensity{0};
  Vec3 direction{0, 0, -1};  // in which it shines
  /// A spot is at full strength inside the first cone, and dark outside the second.
  float innerCosine = 0;
  float outerCosine = 0;
  /// Shapes the fall from one cone to the other.
  float exponent = 0;
  float radius = 0;     // 0 for no limit
  Vec3 attenuation{0};  // constant, linear, quadratic

  /// The unit vector from `point` to the light.
  Vec3 directionFrom(const Vec3& point) const;
  /// The light that it gives at `point` to a surface that faces it, shadows aside.
  Vec3 arrivingAt(const Vec3& point) const;

  /// That light over `intensity`, for a lamp. `cosine` is of the angle from its direction.
  float shareAt(float distance, float cosine) const {
    if (radius > 0 && distance > radius) return 0;
    if (kind == Kind::Surface) return std::max(cosine, 0.0F) / (distance * distance);
    if (kind == Kind::Linear) return std::max(attenuation.y - distance, 0.0F);
    const float falloff = glm::dot(attenuation, Vec3(1, distance, distance * distance));
    return falloff > 0 ? (kind == Kind::Spot ? coneAt(cosine) : 1) / falloff : 0;
  }

  float coneAt(float cosine) const {
    if (cosine <= outerCosine) return 0;
    if (cosine >= innerCosine) return cosine;
    const float inward = (cosine - outerCosine) / (innerCosine - outerCosine);
    return cosine * (exponent > 0 && exponent != 1 ? std::pow(inward, exponent) : inward);
  }
};

}  // namespace bsp_to_glb::lighting
