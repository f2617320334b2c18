#include "bsp_to_glb/core/transform.hpp"

#include <numbers>

namespace bsp_to_glb {
namespace {

struct SineCosine {
  double sine;
  double cosine;
};

/// Exact at right angles, which most placements use.
SineCosine ofDegrees(double degrees) {
  const double turn = std::remainder(degrees, 360.0);
  if (std::abs(turn) == 90) return {turn / 90, 0};
  if (std::abs(turn) == 180) return {0, -1};
  const double radians = turn * std::numbers::pi / 180;
  return {std::sin(radians), std::cos(radians)};
}

}  // namespace

Transform Transform::fromAngles(const Vec3& origin, const Vec3& angles, const Vec3& scale) {
  const auto [sp, cp] = ofDegrees(angles.x);
  const auto [sy, cy] = ofDegrees(angles.y);
  const auto [sr, cr] = ofDegrees(angles.z);
  const Vec3 forward(cy * cp, sy * cp, -sp);
  const Vec3 left(cy * sp * sr - sy * cr, sy * sp * sr + cy * cr, cp * sr);
  const Vec3 up(cy * sp * cr + sy * sr, sy * sp * cr - cy * sr, cp * cr);
  return {{forward * scale.x, left * scale.y, up * scale.z}, origin};
}

Box Transform::bounds(const Box& box) const {
  if (box.empty()) return box;
  const Transform spread{{glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])}};
  const Vec3 reach = spread.vector(box.size() * 0.5F);
  return {point(box.centre()) - reach, point(box.centre()) + reach};
}

Transform Transform::operator*(const Transform& inner) const {
  return {{vector(inner.axes[0]), vector(inner.axes[1]), vector(inner.axes[2])},
          point(inner.origin)};
}

Transform Transform::rigidInverse() const {
  const auto& [x, y, z] = axes;
  Transform inverse{.axes = {Vec3(x.x, y.x, z.x), Vec3(x.y, y.y, z.y), Vec3(x.z, y.z, z.z)}};
  inverse.origin = -inverse.vector(origin);
  return inverse;
}

Vec3 Transform::angles() const {
  const Vec3 forward = unitOr(axes[0], {1, 0, 0});
  const Vec3 left = unitOr(axes[1], {0, 1, 0});
  const Vec3 aim = anglesOf(forward);
  // Straight up or down, yaw and roll turn about one axis.
  constexpr float kUpright = 1e-4F;
  if (std::hypot(forward.x, forward.y) < kUpright)
    return {aim.x, glm::degrees(std::atan2(-left.x, left.y)), 0};
  return {aim.x, aim.y, glm::degrees(std::atan2(left.z, unitOr(axes[2], {0, 0, 1}).z))};
}

Vec3 anglesOf(const Vec3& direction) {
  const DVec3 along = direction;
  return glm::degrees(
      DVec3(std::atan2(-along.z, std::hypot(along.x, along.y)), std::atan2(along.y, along.x), 0));
}

Vec2 UvTransform::apply(Vec2 uv) const {
  const Vec2 scaled = uv * scale;
  const float cosine = std::cos(rotation);
  const float sine = std::sin(rotation);
  return offset + Vec2(scaled.x * cosine - scaled.y * sine, scaled.x * sine + scaled.y * cosine);
}

Transform toGltfAxes(const Transform& transform) {
  const auto& [x, y, z] = transform.axes;
  return {{toGltfAxes(x), toGltfAxes(z), -toGltfAxes(y)}, toGltfAxes(transform.origin)};
}

}  // namespace bsp_to_glb
