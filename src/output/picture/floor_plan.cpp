#include "bsp_to_glb/output/picture/floor_plan.hpp"

#include <algorithm>

#include "bsp_to_glb/output/picture/stage.hpp"

namespace bsp_to_glb::output {
namespace {

using game::Access;

/// What is higher above a floor is taken off.
constexpr float kStoreyHeight = 112;
constexpr float kBelowFloor = 72;
/// Nothing is shown that is further from all floors that players walk on.
constexpr float kWidestMargin = 512;

struct NearestFloor {
  float distance = INFINITY;
  float height = 0;
};

/// A chamfer distance transform, which takes the height along.
void spreadFloors(const geometry::ColumnGrid& grid, std::vector<NearestFloor>& nearest) {
  for (const int sign : {1, -1}) {
    for (std::size_t i = 0; i < grid.count(); ++i) {
      const auto index = static_cast<int>(sign > 0 ? i : grid.count() - 1 - i);
      const glm::ivec2 at(index % grid.size.x, index / grid.size.x);
      for (const glm::ivec2 way : {glm::ivec2(1, 0), {1, 1}, {0, 1}, {-1, 1}}) {
        if (!grid.holds(at - sign * way)) continue;
        NearestFloor offered = nearest[grid.indexOf(at - sign * way)];
        offered.distance += grid.side * glm::length(Vec2(way));
        if (offered.distance < nearest[index].distance) nearest[index] = offered;
      }
    }
  }
}

class StoreyChooser {
 public:
  StoreyChooser(const game::Reach& reach, const Vec2& heights) : reach_(reach), heights_(heights) {}

  std::optional<std::uint32_t> highestWalked(const glm::ivec2& column) const {
    std::optional<std::uint32_t> highest;
    for (const std::uint32_t gap : reach_.field.gapsAt(column)) {
      if (reach_.access[gap] >= Access::ByLeaps && isWanted(gap) &&
          !(highest && isRoofOf(gap, *highest)))
        highest = gap;
    }
    return highest;
  }

  /// The first open one that reaches above `height`, or else the last below it.
  std::optional<std::uint32_t> openNear(const glm::ivec2& column, float height) const {
    std::optional<std::uint32_t> found;
    for (const std::uint32_t gap : reach_.field.gapsAt(column)) {
      if (reach_.access[gap] == Access::None) continue;
      found = gap;
      if (reach_.field[gap].ceiling > height) break;
    }
    return found;
  }

  FloorPlan::Column storeyOf(std::uint32_t index, float leastFloor) const {
    const geometry::ColumnField::Gap& gap = reach_.field[index];
    const float top = std::max(std::max(gap.floor, leastFloor) + kStoreyHeight,
                               std::min(reach_.tops[index] + 1, gap.ceiling));
    return {.isShown = true, .low = gap.floor - kBelowFloor, .high = std::min(top, gap.ceiling)};
  }

 private:
  /// Players can get onto many a roof. It gives itself away by its slope, or by being harder to
  /// reach than the room below it.
  bool isRoofOf(std::uint32_t upper, std::uint32_t lower) const {
    const float headroom = reach_.field[lower].ceiling - reach_.field[lower].floor;
    return headroom > 88 && headroom < 384 && reach_.access[lower] == Access::OnFoot &&
           (reach_.field[upper].slope > 0.2F || reach_.access[upper] != Access::OnFoot);
  }

  bool isWanted(std::uint32_t gap) const {
    return reach_.field[gap].floor >= heights_[0] && reach_.field[gap].floor <= heights_[1];
  }

  const game::Reach& reach_;
  Vec2 heights_;
};

/// A wall fills every column that it touches, so the floor beside it takes its neighbours' storey.
FloorPlan::Column joinedWithNeighbours(const FloorPlan& plan, const glm::ivec2& at) {
  FloorPlan::Column joined = plan.columns[plan.grid.indexOf(at)];
  const bool isByFloor = joined.distance < 1.5F * plan.grid.side;
  joined.isShown = false;
  for (int i = 0; i < 9; ++i) {
    const glm::ivec2 beside = at + glm::ivec2(i % 3 - 1, i / 3 - 1);
    if (!plan.grid.holds(beside)) continue;
    const FloorPlan::Column& other = plan.columns[plan.grid.indexOf(beside)];
    if (!other.isShown || (isByFloor && other.distance > 0)) continue;
    joined.low = joined.isShown ? std::min(joined.low, other.low) : other.low;
    joined.high = joined.isShown ? std::max(joined.high, other.high) : other.high;
    joined.isShown = true;
  }
  return joined;
}

}  // namespace

float FloorPlan::distanceAt(const Vec2& point) const {
  const Vec2 at =
      glm::clamp((point - grid.corner) / grid.side - 0.5F, Vec2(0), Vec2(grid.size - 2));
  const glm::ivec2 low(at);
  const auto inRow = [&](int y) {
    const std::size_t index = grid.indexOf({low.x, y});
    return glm::mix(columns[index].distance, columns[index + 1].distance, glm::fract(at.x));
  };
  return glm::mix(inRow(low.y), inRow(low.y + 1), glm::fract(at.y));
}

FloorPlan planFloors(const game::Reach& reach, const std::optional<Vec2>& heights) {
  const geometry::ColumnGrid& grid = reach.field.grid();
  FloorPlan plan{.grid = grid, .heights = heights.value_or(Vec2(-kWorldReach, kWorldReach))};
  const StoreyChooser chooser(reach, plan.heights);
  const auto forEachColumn = [&](auto&& visit) {
    for (int y = 0; y < grid.size.y; ++y) {
      for (int x = 0; x < grid.size.x; ++x) visit(glm::ivec2(x, y), grid.indexOf({x, y}));
    }
  };
  std::vector<NearestFloor> nearest(grid.count());
  bool isWalked = false;
  forEachColumn([&](const glm::ivec2& at, std::size_t index) {
    const std::optional<std::uint32_t> gap = chooser.highestWalked(at);
    if (gap) nearest[index] = {.distance = 0, .height = reach.field[*gap].floor};
    isWalked = isWalked || gap;
  });
  plan.columns.resize(grid.count());
  if (!isWalked) {
    std::fill(plan.columns.begin(), plan.columns.end(),
              FloorPlan::Column{.isShown = true, .low = plan.heights[0], .high = plan.heights[1]});
    return plan;
  }
  spreadFloors(grid, nearest);
  forEachColumn([&](const glm::ivec2& at, std::size_t index) {
    const auto [distance, height] = nearest[index];
    const std::optional<std::uint32_t> gap =
        distance == 0 ? chooser.highestWalked(at) : chooser.openNear(at, height);
    if (gap && distance < kWidestMargin)
      plan.columns[index] = chooser.storeyOf(*gap, distance == 0 ? -INFINITY : height);
    plan.columns[index].distance = distance;
  });
  std::vector<FloorPlan::Column> joined(grid.count());
  forEachColumn([&](const glm::ivec2& at, std::size_t index) {
    joined[index] = joinedWithNeighbours(plan, at);
    if (joined[index].isShown) plan.bounds.add(Vec3(grid.centreOf(at), 0));
  });
  plan.columns = std::move(joined);
  plan.bounds = plan.bounds.grown(grid.side);
  return plan;
}

}  // namespace bsp_to_glb::output
