#pragma once

#include <functional>
#include <span>

#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::importers {

/// An `infodecal`, which has only a point to say where it lies.
struct PointDecal {
  Vec3 origin{0};
  Vec2 size{0};  // in map units
  std::size_t material = 0;
};

enum class DecalOrientation : std::uint8_t { Upright, AlongTexture };

/// Lays decals on the surfaces that a level has, wherever `takesDecals` allows.
void addPointDecals(level::Level& level, std::span<const PointDecal> decals,
                    DecalOrientation orientation,
                    const std::function<bool(const level::Material&)>& takesDecals);

}  // namespace bsp_to_glb::importers
