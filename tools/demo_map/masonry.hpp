#pragma once

#include "solids.hpp"

namespace bsp_to_glb::demo {

inline const test::MapSurface kAshlar{"demo/ashlar", 0, 0.5F, 6};
inline const test::MapSurface kTrim{"demo/limestone", 0, 0.5F, 8};
inline const test::MapSurface kPlaster{"demo/plaster", 0, 1.5F, 8};
inline const test::MapSurface kWhitewash{"demo/whitewash", 0, 2, 8};
inline const test::MapSurface kTiles{"demo/tiles", test::kSurfBumpLight, 0.625F, 8};
inline const test::MapSurface kRoof{"demo/roof", 0, 0.625F, 16};
inline const test::MapSurface kBeam{"demo/beam", 0, 0.75F, 16};
inline const test::MapSurface kPaintedWood{"demo/painted_wood", 0, 0.5F, 8};

/// A stretch of wall with one round-headed opening in its middle.
struct Bay {
  float width;
  float radius;
  float bottom;  // heights
  float sill;
  float spring;
  float top;
  test::MapSurface surface = kAshlar;
};

/// Adds solids in a wall's own coordinates: along it, into it from its front, and up.
class Wall {
 public:
  static constexpr float kThickness = 24;

  Wall(std::vector<Solid>& solids, const Vec2& start, const Vec2& along, const Vec2& inward)
      : solids_(solids), start_(start), along_(along), inward_(inward) {}

  void block(const Vec3& a, const Vec3& b, const test::MapSurface& surface) const;
  /// A course of trim that stands out by `overhang` on both sides and at both ends.
  void band(float from, float to, float bottom, float top, float overhang) const;
  void bay(float from, const Bay& bay) const;
  /// A row of bays, with a base and a capital on each pier.
  void arcade(int count, const Bay& shape) const;
  /// A tiled slope from `eaves` to `ridge`, each given as (depth, height).
  void roof(float from, float to, const Vec2& eaves, const Vec2& ridge) const;

 private:
  Vec3 place(const Vec3& local) const;
  /// An outline of (along, height), pushed through the wall.
  void slab(const std::vector<Vec2>& outline, float overhang,
            const test::MapSurface& surface) const;

  std::vector<Solid>& solids_;
  Vec2 start_;
  Vec2 along_;
  Vec2 inward_;
};

}  // namespace bsp_to_glb::demo
