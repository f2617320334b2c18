#pragma once

#include <array>

#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb {

/// A map's unit is an inch.
constexpr float kMetresPerUnit = 0.0254F;

/// An affine map: the images of the three axes, then a translation.
struct Transform {
  std::array<Vec3, 3> axes{Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)};
  Vec3 origin{0};

  /// Source's convention: `angles` are pitch, yaw and roll in degrees, applied as
  /// Rz(yaw) Ry(pitch) Rx(roll).
  static Transform fromAngles(const Vec3& origin, const Vec3& angles, const Vec3& scale = Vec3(1));

  Vec3 vector(const Vec3& v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }
  Vec3 point(const Vec3& p) const { return vector(p) + origin; }
  /// The box around the image of `box`.
  Box bounds(const Box& box) const;
  /// `inner` first, then this.
  Transform operator*(const Transform& inner) const;
  /// For a transform that only turns and moves.
  Transform rigidInverse() const;
  /// The pitch, yaw and roll of a transform that does not shear or mirror.
  Vec3 angles() const;
  bool operator==(const Transform&) const = default;
};

/// A translation, rotation and scale, kept apart so that each can change on its own. The rotation
/// is held as Euler angles because that is what the games add to when they turn a thing.
struct Placement {
  Vec3 origin{0};
  Vec3 angles{0};  // as for `Transform::fromAngles`
  Vec3 scale{1};

  Transform transform() const { return Transform::fromAngles(origin, angles, scale); }
  Transform unscaled() const { return Transform::fromAngles(origin, angles); }
  bool operator==(const Placement&) const = default;
};

/// The direction in which something with these angles faces.
inline Vec3 forwardOf(const Vec3& angles) {
  return Transform::fromAngles({}, angles).axes[0];
}
/// The pitch and yaw of something that faces along `direction`.
Vec3 anglesOf(const Vec3& direction);

/// A change of texture coordinates: scale, then rotate from +U towards +V, then move.
struct UvTransform {
  Vec2 scale{1};
  float rotation = 0;  // radians
  Vec2 offset{0};

  Vec2 apply(Vec2 uv) const;
};

/// Source is Z-up and glTF is Y-up. The change is a rotation, so it keeps winding.
inline Vec3 toGltfAxes(const Vec3& v) {
  return {v.x, v.z, -v.y};
}

/// The same motion, for geometry that is already in glTF axes.
Transform toGltfAxes(const Transform& transform);

}  // namespace bsp_to_glb
