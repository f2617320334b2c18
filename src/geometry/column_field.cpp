#include "bsp_to_glb/geometry/column_field.hpp"

#include <algorithm>

#include "bsp_to_glb/geometry/ray_caster.hpp"

namespace bsp_to_glb::geometry {
namespace {

constexpr int kRowsInBand = 16;
/// In columns. A solid that only touches a column is not in it.
constexpr float kColumnSlack = 0.01F;

/// The heights that something fills in one column.
struct Filled {
  float bottom = INFINITY;
  float top = -INFINITY;
  float slope = 0;

  /// A floor counts as the top even where a wall beside it is a little higher.
  void join(const Filled& other) {
    constexpr float kLevel = 4;
    if (other.top > top + kLevel) slope = other.slope;
    if (std::abs(other.top - top) <= kLevel) slope = std::min(slope, other.slope);
    bottom = std::min(bottom, other.bottom);
    top = std::max(top, other.top);
  }
};

/// The box around the part of a triangle between y = `row` and y = `row` + 1.
Box partInRow(const Corners& corners, float row) {
  Box part;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3& from = corners[i];
    const Vec3& to = corners[(i + 1) % 3];
    if (from.y >= row && from.y <= row + 1) part.add(from);
    for (const float y : {row, row + 1}) {
      if ((from.y < y) != (to.y < y)) part.add(glm::mix(from, to, (y - from.y) / (to.y - from.y)));
    }
  }
  return part;
}

/// Fills some rows of a grid. It takes points whose x and y are in columns.
class ColumnBand {
 public:
  ColumnBand(const ColumnGrid& grid, int firstRow)
      : grid_(grid),
        firstRow_(firstRow),
        rows_(std::min(kRowsInBand, grid.size.y - firstRow)),
        ofSolid_(static_cast<std::size_t>(rows_) * grid.size.x) {}

  void add(const ColumnField::Solid& solid, std::span<const Vec3> points) {
    for (const auto& [a, b, c] : solid.triangles)
      addTriangle({points[a], points[b], points[c]}, solid.isConvex);
    endSolid();
  }

  std::vector<ColumnField::Gap> findGaps(float leastHeight) {
    std::sort(filled_.begin(), filled_.end(), [](const auto& a, const auto& b) {
      return std::tie(a.first, a.second.bottom, a.second.top, a.second.slope) <
             std::tie(b.first, b.second.bottom, b.second.top, b.second.slope);
    });
    std::vector<ColumnField::Gap> gaps;
    auto next = filled_.begin();
    for (int index = 0; index < rows_ * grid_.size.x; ++index) {
      const glm::ivec2 column(index % grid_.size.x, firstRow_ + index / grid_.size.x);
      Filled below;
      for (; next != filled_.end() && next->first == index; ++next) {
        if (next->second.bottom - below.top >= leastHeight)
          gaps.push_back({below.top, next->second.bottom, column, below.slope});
        below.join(next->second);
      }
      gaps.push_back({below.top, INFINITY, column, below.slope});
    }
    return gaps;
  }

 private:
  /// The first and the last of `count` cells that lie between two coordinates.
  static glm::ivec2 cellsBetween(float low, float high, int count, float slack) {
    const Vec2 cells = glm::floor(Vec2(low + slack, high - slack));
    return glm::clamp(cells, Vec2(0, -1), Vec2(count, count - 1));
  }

  void addTriangle(const Corners& corners, bool isConvex) {
    const auto& [a, b, c] = corners;
    const Vec3 normal = glm::cross(b - a, c - a);
    const bool isUpright = std::abs(normal.z) < 1e-4F;
    // The faces above and below cover all of a convex solid.
    if (isUpright && isConvex) return;
    const float slack = isUpright ? 0 : kColumnSlack;
    const Vec2 slope = isUpright ? Vec2(0) : -Vec2(normal) / normal.z;
    const float spread = isUpright ? INFINITY : (std::abs(slope.x) + std::abs(slope.y)) / 2;
    const float steepness = isUpright ? INFINITY : glm::length(slope) / grid_.side;
    const auto offset = static_cast<float>(firstRow_);
    const glm::ivec2 rows = cellsBetween(std::min({a.y, b.y, c.y}) - offset,
                                         std::max({a.y, b.y, c.y}) - offset, rows_, slack);
    for (int row = rows[0]; row <= rows[1]; ++row) {
      const Box part = partInRow(corners, static_cast<float>(firstRow_ + row));
      const glm::ivec2 columns = cellsBetween(part.min.x, part.max.x, grid_.size.x, slack);
      for (int x = columns[0]; x <= columns[1]; ++x) {
        const float middle = a.z + glm::dot(slope, Vec2(x, firstRow_ + row) + 0.5F - Vec2(a));
        const Vec2 heights =
            glm::clamp(Vec2(middle - spread, middle + spread), part.min.z, part.max.z);
        Filled& filled = ofSolid_[row * grid_.size.x + x];
        if (filled.bottom == INFINITY) touched_.push_back(row * grid_.size.x + x);
        filled.join({heights[0], heights[1], steepness});
      }
    }
    if (!isConvex) endSolid();
  }

  void endSolid() {
    for (const int index : touched_)
      filled_.emplace_back(index, std::exchange(ofSolid_[index], {}));
    touched_.clear();
  }

  const ColumnGrid& grid_;
  int firstRow_;
  int rows_;
  std::vector<Filled> ofSolid_;
  std::vector<int> touched_;
  std::vector<std::pair<int, Filled>> filled_;
};

}  // namespace

ColumnField::ColumnField(const ColumnGrid& grid, std::span<const Solid> solids, float leastHeight,
                         ThreadPool& pool)
    : grid_(grid) {
  const auto placed = [&](const Solid& solid, std::vector<Vec3>& points) {
    points.clear();
    for (const Vec3& position : solid.positions) {
      const Vec3 point = solid.transform.point(position);
      points.emplace_back((Vec2(point) - grid.corner) / grid.side, point.z);
    }
  };
  std::vector<Box> boxes(solids.size());
  pool.forEach(solids.size(), 256, [&](std::size_t i) {
    std::vector<Vec3> points;
    placed(solids[i], points);
    const auto isNear = [](const Vec3& point) { return glm::length(point) < 1e8F; };
    if (!std::all_of(points.begin(), points.end(), isNear)) return;
    for (const Vec3& point : points) boxes[i].add(point);
  });
  std::vector<std::vector<Gap>> bands((grid.size.y + kRowsInBand - 1) / kRowsInBand);
  pool.forEach(bands.size(), [&](std::size_t index) {
    ColumnBand band(grid, static_cast<int>(index) * kRowsInBand);
    const Box reach{Vec3(0, index * kRowsInBand, -1e9F),
                    Vec3(grid.size.x, (index + 1) * kRowsInBand, 1e9F)};
    std::vector<Vec3> points;
    for (std::size_t i = 0; i < solids.size(); ++i) {
      if (!boxes[i].touches(reach)) continue;
      placed(solids[i], points);
      band.add(solids[i], points);
    }
    bands[index] = band.findGaps(leastHeight);
  });
  for (const std::vector<Gap>& band : bands) gaps_.insert(gaps_.end(), band.begin(), band.end());
  firstGaps_.assign(grid.count() + 1, 0);
  for (std::uint32_t i = 0; i < gaps_.size(); ++i)
    firstGaps_[grid.indexOf(gaps_[i].column) + 1] = i + 1;
}

}  // namespace bsp_to_glb::geometry
