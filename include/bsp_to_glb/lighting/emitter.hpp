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
};

}  // namespace bsp_to_glb::lighting
