#include "bsp_to_glb/lighting/emitter.hpp"

namespace bsp_to_glb::lighting {

Vec3 Emitter::directionFrom(const Vec3& point) const {
  return unitOr(kind == Kind::Sun ? -direction : origin - point, Vec3(0, 0, 1));
}

Vec3 Emitter::arrivingAt(const Vec3& point) const {
  if (kind == Kind::Sun) return intensity;
  const float distance = std::max(glm::distance(origin, point), 1.0F);
  return intensity * shareAt(distance, -glm::dot(directionFrom(point), direction));
}

}  // namespace bsp_to_glb::lighting
