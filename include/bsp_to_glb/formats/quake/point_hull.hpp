#pragma once

#include <array>

#include "bsp_to_glb/formats/quake/bsp.hpp"

namespace bsp_to_glb::quake {

/// What a leaf of Quake or GoldSrc is filled with.
constexpr std::int32_t kLeafSolid = -2;
constexpr std::int32_t kLeafWater = -3;
constexpr std::int32_t kLeafLava = -5;
constexpr std::int32_t kLeafSky = -6;

/// The trees that divide a Quake or GoldSrc map into convex leaves. These maps keep no brushes.
struct PointHull {
  struct Node {
    std::uint32_t plane = 0;
    /// In front of the plane, and behind it. A negative one is the leaf -1 - child.
    std::array<std::int32_t, 2> children{};
  };

  Table<Plane> planes;
  Table<Node> nodes;
  Table<std::int32_t> leafContents;
};

PointHull readPointHull(const Bsp& bsp);

}  // namespace bsp_to_glb::quake
