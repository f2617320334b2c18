#include "bsp_to_glb/level/collider.hpp"

#include <algorithm>

namespace bsp_to_glb::level {

Collider hullCollider(std::string name, const geometry::Hull& hull) {
  // Each face has its own copy of a corner, and they differ by rounding.
  constexpr float kSameCorner = 0.01F;
  Collider collider{std::move(name)};
  const auto indexOf = [&](const Vec3& corner) {
    const auto found =
        std::find_if(collider.positions.begin(), collider.positions.end(),
                     [&](const Vec3& known) { return glm::distance(known, corner) < kSameCorner; });
    const auto index = static_cast<std::uint32_t>(found - collider.positions.begin());
    if (found == collider.positions.end()) collider.positions.push_back(corner);
    return index;
  };
  for (const geometry::BrushFaces::Face& face : hull.faces) {
    const std::span<const DVec3> corners = hull.cornersOf(face);
    const std::uint32_t first = indexOf(corners[0]);
    std::uint32_t previous = indexOf(corners[1]);
    for (const DVec3& corner : corners.subspan(2)) {
      const std::uint32_t next = indexOf(corner);
      if (first != previous && previous != next && next != first) {
        collider.triangles.push_back({first, previous, next});
      }
      previous = next;
    }
  }
  return collider;
}

Collider boxCollider(std::string name, const Box& box) {
  if (!isFinite(box.size())) return {};
  return hullCollider(std::move(name), geometry::buildHull(geometry::sidesOf(box)));
}

void joinColliders(std::vector<Collider>& colliders, const std::set<std::size_t>& entities) {
  if (entities.empty()) return;
  Collider joined{.name = "world", .convex = false, .entityIndex = *entities.begin()};
  const auto belongs = [&](const Collider& collider) {
    return entities.contains(collider.entityIndex.value_or(SIZE_MAX)) &&
           collider.contents == Contents::Solid;
  };
  for (const Collider& collider : colliders) {
    if (!belongs(collider)) continue;
    const auto first = static_cast<std::uint32_t>(joined.positions.size());
    joined.positions.insert(joined.positions.end(), collider.positions.begin(),
                            collider.positions.end());
    for (const auto& [a, b, c] : collider.triangles)
      joined.triangles.push_back({first + a, first + b, first + c});
  }
  std::erase_if(colliders, belongs);
  colliders.insert(colliders.begin(), std::move(joined));
}

Collider surfaceCollider(std::string name, const geometry::Mesh& mesh) {
  Collider collider{std::move(name), false, {}, mesh.triangles};
  collider.positions.reserve(mesh.vertices.size());
  for (const geometry::Vertex& vertex : mesh.vertices)
    collider.positions.push_back(vertex.position);
  return collider;
}

}  // namespace bsp_to_glb::level
