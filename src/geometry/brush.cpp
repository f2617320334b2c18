#include "bsp_to_glb/geometry/brush.hpp"

#include <algorithm>

#include "bsp_to_glb/core/budget.hpp"

namespace bsp_to_glb::geometry {
namespace {

constexpr std::string_view kTooManySides = "it has more than 1024 sides";
static_assert(limits::kBrushSides == 1024);

/// Far above the rounding of doubles at the world's edge, and far below that of floats.
constexpr double kOnPlane = 1e-6;

void startAsHugeSquare(const HalfSpace& plane, Winding& winding) {
  const DVec3& normal = plane.normal;
  const DVec3 other = std::abs(normal.z) < 0.7 ? DVec3(0, 0, 1) : DVec3(1, 0, 0);
  const DVec3 u = glm::normalize(glm::cross(other, normal)) * (4 * limits::kEditorCoordinate);
  const DVec3 v = glm::cross(normal, u);
  const DVec3 centre = normal * plane.distance;
  winding.assign({centre - u - v, centre + u - v, centre + u + v, centre - u + v});
}

bool hasNormal(const HalfSpace& plane) {
  return plane.normal != DVec3(0);
}

/// Leaves `winding` empty if the side does not touch the brush.
void clipSide(std::span<const HalfSpace> sides, std::size_t index, Winding& winding,
              Winding& scratch) {
  startAsHugeSquare(sides[index], winding);
  for (std::size_t other = 0; other < sides.size(); ++other) {
    if (other == index || !hasNormal(sides[other])) continue;
    const HeightRange range(winding, sides[other]);
    if (range.high <= kOnPlane) continue;
    if (range.low >= -kOnPlane) return winding.clear();
    splitWinding(winding, sides[other], kOnPlane, scratch, nullptr);
    winding.swap(scratch);
  }
  // Only now is the polygon small enough to tell whether another plane is the same as its own.
  for (std::size_t other = 0; other < sides.size(); ++other) {
    const double alignment = glm::dot(sides[other].normal, sides[index].normal);
    const bool outranks = alignment < -0.5 || (alignment > 0.5 && other < index);
    if (outranks && HeightRange(winding, sides[other]).low >= -kOnPlane) return winding.clear();
  }
}

/// Removes what rounding has added to a corner on the grid, so that neighbours share it exactly.
DVec3 snapped(const DVec3& corner) {
  constexpr double kSteps = 1024;
  DVec3 result = corner;
  for (int axis = 0; axis < 3; ++axis) {
    // Adding zero turns -0 into 0.
    const double nearest = std::rint(corner[axis] * kSteps) / kSteps + 0.0;
    if (std::abs(nearest - corner[axis]) < kOnPlane / 10) result[axis] = nearest;
  }
  return result;
}

bool isInWorld(const DVec3& corner) {
  return glm::all(glm::lessThanEqual(glm::abs(corner), DVec3(limits::kEditorCoordinate)));
}

Hull faulty(std::string_view fault) {
  Hull hull;
  hull.fault = fault;
  return hull;
}

}  // namespace

void splitWinding(std::span<const DVec3> winding, const HalfSpace& plane, double tolerance,
                  Winding& below, Winding* above) {
  below.clear();
  if (above != nullptr) above->clear();
  DVec3 from = winding.back();
  double atFrom = plane.heightOf(from);
  for (const DVec3& to : winding) {
    const double atTo = plane.heightOf(to);
    if (std::min(atFrom, atTo) < -tolerance && std::max(atFrom, atTo) > tolerance) {
      const DVec3 crossing = from + (to - from) * (atFrom / (atFrom - atTo));
      below.push_back(crossing);
      if (above != nullptr) above->push_back(crossing);
    }
    if (atTo <= tolerance) below.push_back(to);
    if (atTo >= -tolerance && above != nullptr) above->push_back(to);
    from = to;
    atFrom = atTo;
  }
}

void BrushFaces::add(const HalfSpace& plane, std::uint32_t side, std::span<const DVec3> winding) {
  faces.push_back({plane, side, static_cast<std::uint32_t>(corners.size()),
                   static_cast<std::uint32_t>(winding.size())});
  for (const DVec3& corner : winding) corners.push_back(snapped(corner));
}

std::array<HalfSpace, 6> sidesOf(const Box& box) {
  std::array<HalfSpace, 6> sides;
  for (int axis = 0; axis < 3; ++axis) {
    DVec3 normal(0);
    normal[axis] = 1;
    sides[axis] = {.normal = normal, .distance = box.max[axis]};
    sides[axis + 3] = {.normal = -normal, .distance = -box.min[axis]};
  }
  return sides;
}

void requireFewSides(std::span<const std::size_t> sideCounts) {
  std::size_t pairs = 0;
  // A brush with too many is only read, not shaped.
  for (const std::size_t sides : sideCounts)
    pairs += sides > limits::kBrushSides ? sides : sides * sides;
  requireAtMost(pairs, limits::kBrushSidePairs(sideCounts.size()), "pairs of sides within brushes");
}

Hull buildHull(std::span<const HalfSpace> sides) {
  if (sides.size() > limits::kBrushSides) return faulty(kTooManySides);
  Hull hull;
  hull.faces.reserve(sides.size());
  hull.corners.reserve(4 * sides.size());
  thread_local Winding winding;
  thread_local Winding scratch;
  for (std::uint32_t index = 0; index < sides.size(); ++index) {
    if (!hasNormal(sides[index])) continue;
    clipSide(sides, index, winding, scratch);
    if (winding.size() >= 3) hull.add(sides[index], index, winding);
  }
  if (!std::all_of(hull.corners.begin(), hull.corners.end(), isInWorld)) {
    return faulty("its sides leave it open, or it reaches outside the world");
  }
  if (hull.faces.size() < 4) return faulty("its sides enclose no volume");
  for (const DVec3& corner : hull.corners) hull.bounds.add(Vec3(corner));
  return hull;
}

}  // namespace bsp_to_glb::geometry
