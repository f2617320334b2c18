#include "bsp_to_glb/importers/quake_model/floors.hpp"

namespace bsp_to_glb::importers {

Floors::Floors(const level::Level& level, const game::Rules& rules)
    : level_(level), pieces_(findPieces(level, rules)), tree_(boxesOf(pieces_)) {}

std::vector<Floors::Piece> Floors::findPieces(const level::Level& level, const game::Rules& rules) {
  std::vector<Piece> pieces;
  for (const level::Surface& surface : level.surfaces) {
    const level::Node& node = level.nodes[surface.node];
    const bool isWorld = node.group == level::Group::World;
    const bool isSolid =
        isWorld || (node.source.entity != nullptr && rules.isSolid(*node.source.entity));
    if (!isSolid || surface.lift > 0 || level.materials[surface.material].shader.name == "liquid")
      continue;
    const Transform transform = node.placement.transform();
    for (const geometry::Triangle& triangle : surface.mesh.triangles) {
      Piece piece{
          .surface = &surface, .triangle = triangle, .lightsModels = isWorld && surface.lightmap};
      for (std::size_t i = 0; i < 3; ++i)
        piece.corners[i] = transform.point(surface.mesh.vertices[triangle[i]].position);
      const auto& [a, b, c] = piece.corners;
      if (geometry::cross(DVec2(b - a), DVec2(c - a)) > 0) pieces.push_back(piece);
    }
  }
  return pieces;
}

std::vector<geometry::BoxTree::Item> Floors::boxesOf(const std::vector<Piece>& pieces) {
  std::vector<geometry::BoxTree::Item> items(pieces.size());
  for (std::uint32_t i = 0; i < items.size(); ++i) {
    items[i].id = i;
    for (const Vec3& corner : pieces[i].corners) items[i].box.add(corner);
  }
  return items;
}

std::optional<Floors::Hit> Floors::firstBelow(const Vec3& point, float depth,
                                              bool mustLight) const {
  constexpr double kEdgeSlack = 1e-5;
  std::vector<std::uint32_t> ids;
  tree_.findTouching({.min = point - Vec3(0, 0, depth), .max = point}, ids);
  tests_.spend(ids.size());
  std::optional<Hit> first;
  for (const std::uint32_t id : ids) {
    const Piece& piece = pieces_[id];
    if (mustLight && !piece.lightsModels) continue;
    const auto to = [&](std::size_t corner) { return DVec2(piece.corners[corner]) - DVec2(point); };
    const DVec3 areas(geometry::cross(to(1), to(2)), geometry::cross(to(2), to(0)),
                      geometry::cross(to(0), to(1)));
    const DVec3 weights = areas / (areas.x + areas.y + areas.z);
    if (!isFinite(weights) || std::min({weights.x, weights.y, weights.z}) < -kEdgeSlack) continue;
    const auto& [a, b, c] = piece.corners;
    const auto height = static_cast<float>(glm::dot(weights, DVec3(a.z, b.z, c.z)));
    if (height <= point.z && (!first || height > first->height))
      first = Hit{.piece = &piece, .weights = weights, .height = height};
  }
  return first;
}

Vec3 Floors::drop(const Vec3& origin, const Box& box) const {
  constexpr float kLongestFall = 256;
  // Mappers sink things into the floor a little, and the games lift them out.
  constexpr float kLift = 8;
  // The box's footprint, less a margin that keeps it off the tops of the walls that it touches.
  const Box inner = box.grown(-1);
  std::optional<float> floor;
  for (const float x : {inner.min.x, inner.centre().x, inner.max.x}) {
    for (const float y : {inner.min.y, inner.centre().y, inner.max.y}) {
      const std::optional<Hit> hit =
          firstBelow(origin + Vec3(x, y, box.min.z + kLift), kLongestFall + kLift, false);
      if (hit && (!floor || hit->height > *floor)) floor = hit->height;
    }
  }
  return floor ? Vec3(origin.x, origin.y, *floor - box.min.z) : origin;
}

std::optional<Vec3> Floors::lightBelow(const Vec3& point) const {
  constexpr float kReach = 8192;
  const std::optional<Hit> hit = firstBelow(point, kReach, true);
  if (!hit) return std::nullopt;
  const level::Surface& surface = *hit->piece->surface;
  Vec2 luxel(0);
  for (int i = 0; i < 3; ++i)
    luxel += hit->weights[i] * surface.mesh.vertices[hit->piece->triangle[i]].luxel;
  const auto [grid, isNew] = grids_.try_emplace(*surface.lightmap);
  if (isNew) grid->second = level_.lightmaps->atStart(grid->first);
  return grid->second.sample(luxel);
}

}  // namespace bsp_to_glb::importers
