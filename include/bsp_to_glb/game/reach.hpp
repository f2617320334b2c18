#pragma once

#include <vector>

#include "bsp_to_glb/game/entity_index.hpp"
#include "bsp_to_glb/geometry/column_field.hpp"
#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::game {

enum class Access : std::uint8_t { None, ByAir, ByLeaps, OnFoot };

/// Where the players of a map can be. It is a generous guess, with every door open.
struct Reach {
  geometry::ColumnField field;
  /// For each gap of the field.
  std::vector<Access> access;
  /// For each gap, the height to which water, a ladder or a lift brings a player, or its floor.
  std::vector<float> tops;
};

/// Looks within `bounds`. The level must have its logic and its collision.
Reach findReach(const level::Level& level, const EntityList& entities, const Box& bounds,
                ThreadPool& pool);

}  // namespace bsp_to_glb::game
