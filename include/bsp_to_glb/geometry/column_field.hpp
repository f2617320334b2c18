#pragma once

#include <span>
#include <vector>

#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/core/transform.hpp"
#include "bsp_to_glb/geometry/mesh.hpp"

namespace bsp_to_glb::geometry {

/// Squares on the ground, row after row.
struct ColumnGrid {
  Vec2 corner{0};
  float side = 1;
  glm::ivec2 size{0};

  std::size_t count() const { return static_cast<std::size_t>(size.x) * size.y; }
  bool holds(const glm::ivec2& at) const {
    return at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y;
  }
  std::size_t indexOf(const glm::ivec2& at) const {
    return static_cast<std::size_t>(at.y) * size.x + at.x;
  }
  /// At most one column outside the grid.
  glm::ivec2 columnAt(const Vec2& point) const {
    return glm::clamp(glm::floor((point - corner) / side), Vec2(-1), Vec2(size));
  }
  Vec2 centreOf(const glm::ivec2& at) const { return corner + (Vec2(at) + 0.5F) * side; }
};

/// For each column of a grid, the heights between which nothing solid reaches into it.
class ColumnField {
 public:
  struct Solid {
    std::span<const Vec3> positions;
    std::span<const Triangle> triangles;
    Transform transform;
    /// Otherwise it is a surface, with nothing inside.
    bool isConvex = true;
  };
  struct Gap {
    /// Infinite below and above all solids.
    float floor = 0;
    float ceiling = 0;
    glm::ivec2 column{0};
    /// Of its floor: the rise over the run.
    float slope = 0;
  };

  /// Consecutive indices, for a loop. Clang 14 cannot compile GCC 12's iota_view.
  struct Indices {
    std::uint32_t next = 0;
    std::uint32_t limit = 0;

    Indices begin() const { return *this; }
    Indices end() const { return {limit, limit}; }
    std::uint32_t operator*() const { return next; }
    void operator++() { ++next; }
    bool operator==(const Indices&) const = default;
  };

  /// Gaps lower than `leastHeight` are left out.
  ColumnField(const ColumnGrid& grid, std::span<const Solid> solids, float leastHeight,
              ThreadPool& pool);

  const ColumnGrid& grid() const { return grid_; }
  std::size_t size() const { return gaps_.size(); }
  const Gap& operator[](std::size_t index) const { return gaps_[index]; }
  /// Their indices, from the bottom up. None outside the grid.
  Indices gapsAt(const glm::ivec2& column) const {
    if (!grid_.holds(column)) return {0, 0};
    return {firstGaps_[grid_.indexOf(column)], firstGaps_[grid_.indexOf(column) + 1]};
  }

 private:
  ColumnGrid grid_;
  std::vector<Gap> gaps_;
  std::vector<std::uint32_t> firstGaps_;
};

}  // namespace bsp_to_glb::geometry
