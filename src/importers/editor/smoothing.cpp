#include "bsp_to_glb/importers/editor/smoothing.hpp"

#include <algorithm>

namespace bsp_to_glb::importers {
namespace {

/// The groups from 25 up mark hard edges.
constexpr std::uint32_t kHardEdges = 0xFF000000;

}  // namespace

void SmoothingGroups::add(std::size_t model, const geometry::Hull& hull,
                          std::span<const editor::Side> sides) {
  // More than meet at the tip of a finely cut sphere. It bounds the work on a stack of copies.
  constexpr std::size_t kMostAtOneCorner = 64;
  for (const geometry::BrushFaces::Face& face : hull.faces) {
    const std::uint32_t groups = sides[face.side].smoothingGroups;
    if (groups == 0) continue;
    for (const DVec3& corner : hull.cornersOf(face)) {
      std::vector<Member>& members = corners_[{model, geometry::weldKey(corner)}];
      if (members.size() < kMostAtOneCorner)
        members.push_back({.normal = face.plane.normal, .groups = groups});
    }
  }
}

Vec3 SmoothingGroups::normalAt(std::size_t model, const Vec3& corner,
                               const editor::Side& side) const {
  const Vec3 own = side.plane.normal;
  Vec3 sum = own;
  for (const Member& member : corners_.at({model, geometry::weldKey(corner)})) {
    const std::uint32_t shared = member.groups & side.smoothingGroups;
    // A side that faces the same way adds nothing, and one that faces back is hidden by this one.
    if (shared != 0 && (shared & kHardEdges) == 0 &&
        std::abs(glm::dot(member.normal, own)) < 0.9999F)
      sum += member.normal;
  }
  return unitOr(sum, own);
}

void SmoothingGroups::apply(std::size_t model, const geometry::Hull& hull, std::uint32_t index,
                            const editor::Side& side, std::span<geometry::Vertex> vertices) const {
  if (side.smoothingGroups == 0) return;
  const auto face = std::find_if(hull.faces.begin(), hull.faces.end(),
                                 [&](const auto& each) { return each.side == index; });
  if (face == hull.faces.end()) return;
  std::vector<std::pair<Vec3, Vec3>> atCorners;
  for (const DVec3& corner : hull.cornersOf(*face))
    atCorners.emplace_back(corner, normalAt(model, corner, side));
  for (geometry::Vertex& vertex : vertices) {
    // CSG adds vertices between the corners, which take most from the nearest.
    DVec3 sum(0);
    for (const auto& [corner, normal] : atCorners)
      sum += DVec3(normal) / (1e-6 + glm::distance(corner, vertex.position));
    vertex.normal = unitOr(sum, vertex.normal);
  }
}

}  // namespace bsp_to_glb::importers
