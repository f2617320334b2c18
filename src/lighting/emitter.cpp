#include "bsp_to_glb/lighting/emitter.hpp"

namespace bsp_to_glb::lighting {
namespace {

float spotCone(const Emitter& light, float cosine) {
  if (cosine <= light.outerCosine) return 0;
  if (cosine >= light.innerCosine) return cosine;
  const float inward = (cosine - light.outerCosine) / (light.innerCosine - light.outerCosine);
  return cosine * (light.exponent > 0 ? std::pow(inward, light.exponent) : inward);
}

}  // namespace

Vec3 Emitter::directionFrom(const Vec3& point) const {
  return unitOr(kind == Kind::Sun ? -direction : origin - point, Vec3(0, 0, 1));
}

Vec3 Emitter::arrivingAt(const Vec3& point) const {
  if (kind == Kind::Sun) return intensity;
  const float distance = std::max(glm::distance(origin, point), 1.0F);
  if (radius > 0 && distance > radius) return Vec3(0);

  const float cosine = -glm::dot(directionFrom(point), direction);
  if (kind == Kind::Surface) return intensity * (std::max(cosine, 0.0F) / (distance * distance));
  if (kind == Kind::Linear) return intensity * std::max(attenuation.y - distance, 0.0F);
  const float falloff = glm::dot(attenuation, Vec3(1, distance, distance * distance));
  if (!(falloff > 0)) return Vec3(0);
  return intensity * ((kind == Kind::Spot ? spotCone(*this, cosine) : 1) / falloff);
}

}  // namespace bsp_to_glb::lighting
