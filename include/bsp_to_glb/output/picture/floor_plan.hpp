#pragma once

#include <optional>
#include <vector>

#include "bsp_to_glb/game/reach.hpp"

namespace bsp_to_glb::output {

/// What an overview shows in each column of a map.
struct FloorPlan {
  struct Column {
    bool isShown = false;
    /// The heights of the storey that is wanted here.
    float low = 0;
    float high = 0;
    /// To the nearest floor that players walk on.
    float distance = 0;
  };

  /// Parts the three kinds of rank. It is far more than any height.
  static constexpr double kTier = 1e8;

  geometry::ColumnGrid grid;
  std::vector<Column> columns;
  /// Nothing outside these heights is drawn.
  Vec2 heights{0};
  /// Around the columns that are shown. Empty if there are none.
  Box bounds;

  /// The higher, the sooner a point at this height is drawn; 0 for never. What is in the storey
  /// goes first, then the lowest thing above it, such as a wall's top, and then what is below.
  double rankOf(const Column& column, double height) const {
    if (!column.isShown || height < heights[0] || height > heights[1]) return 0;
    if (height > column.high) return 2 * kTier - height;
    return (height < column.low ? kTier : 3 * kTier) + height;
  }
  /// The height from which `rankOf` made a rank.
  static float heightOf(double rank) {
    const double tier = std::round(rank / kTier);
    return static_cast<float>(tier == 2 ? 2 * kTier - rank : rank - tier * kTier);
  }
  /// Between the centres of the columns.
  float distanceAt(const Vec2& point) const;
};

/// Takes the highest floor that players walk on in each column, between `heights` if it is given.
FloorPlan planFloors(const game::Reach& reach, const std::optional<Vec2>& heights);

}  // namespace bsp_to_glb::output
