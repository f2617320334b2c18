#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb::geometry {

/// A convex polygon, counter-clockwise from the front.
using Winding = std::vector<DVec3>;

/// The least and greatest height of some points above a plane.
struct HeightRange {
  double low = std::numeric_limits<double>::max();
  double high = std::numeric_limits<double>::lowest();

  HeightRange(std::span<const DVec3> points, const HalfSpace& plane) {
    for (const DVec3& point : points) {
      const double height = plane.heightOf(point);
      low = std::min(low, height);
      high = std::max(high, height);
    }
  }
};

/// Cuts a polygon that has corners on both sides of `plane`. A corner within `tolerance` of the
/// plane goes to both parts. `above` may be null.
void splitWinding(std::span<const DVec3> winding, const HalfSpace& plane, double tolerance,
                  Winding& below, Winding* above);

/// Polygons on the sides of one brush.
struct BrushFaces {
  struct Face {
    HalfSpace plane;
    std::uint32_t side = 0;
    std::uint32_t firstCorner = 0;
    std::uint32_t cornerCount = 0;
  };
  std::vector<Face> faces;
  std::vector<DVec3> corners;

  std::span<const DVec3> cornersOf(const Face& face) const {
    return std::span(corners).subspan(face.firstCorner, face.cornerCount);
  }
  void add(const HalfSpace& plane, std::uint32_t side, std::span<const DVec3> winding);
};

/// The surface of a brush: a face for each side that touches it.
struct Hull : BrushFaces {
  Box bounds;
  /// Why there are no faces, if there are none.
  std::string_view fault;
};

std::array<HalfSpace, 6> sidesOf(const Box& box);

/// Throws if shaping brushes with these numbers of sides would take too long.
void requireFewSides(std::span<const std::size_t> sideCounts);

/// Each face starts as a square larger than the world, and is clipped by every other plane. A side
/// without a normal, or that repeats an earlier one, gets no face.
Hull buildHull(std::span<const HalfSpace> sides);

}  // namespace bsp_to_glb::geometry
