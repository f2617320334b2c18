#include "bsp_to_glb/lighting/light_probe.hpp"

namespace bsp_to_glb::lighting {

Vec3 LightProbe::shade(const Vec3& position, const Vec3& normal) const {
  Vec3 sum(0);
  for (int axis = 0; axis < 3; ++axis) {
    sum += ambient[2 * axis + (normal[axis] < 0 ? 1 : 0)] * (normal[axis] * normal[axis]);
  }
  for (const Emitter& light : lights) {
    const float facing = glm::dot(normal, light.directionFrom(position));
    if (facing > 0) sum += light.arrivingAt(position) * facing;
  }
  return sum;
}

}  // namespace bsp_to_glb::lighting
