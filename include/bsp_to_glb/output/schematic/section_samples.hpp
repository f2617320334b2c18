#pragma once

#include <functional>

#include "bsp_to_glb/output/schematic/block_grid.hpp"
#include "bsp_to_glb/output/schematic/map_shapes.hpp"

namespace bsp_to_glb::output {

/// What lies at the centre of each half cell of one section and its border.
///
/// A sample is solid if it lies in a solid. Where the line between two free samples crosses one,
/// the nearer of them is solid too. So no wall has a hole, and no opening that holds a sample
/// closes.
class SectionSamples {
 public:
  static constexpr glm::ivec3 kBorder{2, 2, 4};
  static constexpr glm::ivec3 kCells = kBorder * 2 + BlockGrid::kSide;
  static constexpr glm::ivec3 kCount{kCells.x, kCells.y, 2 * kCells.z};

  /// A bit for each half cell, from the bottom.
  using Halves = std::uint64_t;
  struct Column {
    /// By `level::Look`.
    std::array<Halves, level::kLookCount> looks{};
    Halves props = 0;
    Halves terrain = 0;
    /// Of opaque brushes, in the quarters to the north-east, south-east, south-west and north-west.
    std::array<Halves, 4> quarters{};

    Halves& of(level::Look look) { return looks[static_cast<std::size_t>(look)]; }
    Halves of(level::Look look) const { return looks[static_cast<std::size_t>(look)]; }
    Halves solid() const {
      return of(level::Look::Opaque) | of(level::Look::Glass) | of(level::Look::Bars) | props |
             terrain;
    }
  };
  /// The place on a piece that gives a cell its material.
  struct SurfacePoint {
    const Piece* piece = nullptr;
    std::uint32_t triangle = 0;
    /// Of the triangle's second and third corners.
    Vec2 weights{0};
    /// Of the points that are offered to a cell, the first with the highest is kept.
    float priority = 0;
  };
  /// Whether a prop has more than a hole there.
  using IsFilled = std::function<bool(const SurfacePoint& point)>;

  SectionSamples(const BlockGrid& grid, std::size_t section);

  /// Of its samples, in the map.
  Box bounds() const;

  // Call them in this order.
  void fillAllBut(const Box& openSpace);
  void add(const MapShapes::Brush& brush);
  void closeThinWalls();
  void add(const Piece& piece, const IsFilled& isFilled);
  /// Opens what lies right behind faces of sky, unless it has a face of its own.
  void openSky(const Piece& skyFaces);

  const Column& column(int x, int y) const { return columns_[y * kCount.x + x]; }
  const SurfacePoint& surfaceOf(const glm::ivec3& cell) const {
    return surfaces_[(cell.z * kCells.y + cell.y) * kCells.x + cell.x];
  }

 private:
  struct ThinWall {
    glm::ivec3 nearer;
    glm::ivec3 further;
    level::Look look;
  };

  Column& columnAt(const glm::ivec3& sample) { return columns_[sample.y * kCount.x + sample.x]; }
  bool isSolid(const glm::ivec3& sample) { return (columnAt(sample).solid() >> sample.z & 1) != 0; }
  void offerSurface(const glm::ivec3& sample, const SurfacePoint& offered);
  void addLines(std::span<const Plane> sides, const Box& box, int axis, level::Look look);
  template <class Visit>
  void forEachCrossing(const Piece& piece, Visit&& visit);

  /// From the map to where the samples lie at whole numbers.
  Transform toSamples_;
  std::vector<Column> columns_;
  std::vector<SurfacePoint> surfaces_;
  std::vector<ThinWall> thinWalls_;
};

}  // namespace bsp_to_glb::output
