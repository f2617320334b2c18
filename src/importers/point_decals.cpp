#include "bsp_to_glb/importers/point_decals.hpp"

#include <map>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/geometry/box_tree.hpp"
#include "bsp_to_glb/geometry/projector.hpp"
#include "bsp_to_glb/geometry/ray_caster.hpp"
#include "bsp_to_glb/importers/source/decal_layout.hpp"

namespace bsp_to_glb::importers {
namespace {

struct SurfaceTriangle {
  std::size_t surface = 0;
  std::size_t triangle = 0;
};

/// The directions in which a triangle's texture coordinates grow.
geometry::Basis textureBasis(const geometry::Polygon& corners, const Vec3& normal) {
  const auto gradient = [&](int axis) {
    const Vec3 first = corners[1].position - corners[0].position;
    const Vec3 second = corners[2].position - corners[0].position;
    return glm::cross(second, normal) * (corners[1].uv[axis] - corners[0].uv[axis]) +
           glm::cross(normal, first) * (corners[2].uv[axis] - corners[0].uv[axis]);
  };
  const geometry::Basis upright = geometry::uprightBasis(normal);
  return {
      .u = unitOr(gradient(0), upright.u), .v = unitOr(gradient(1), upright.v), .normal = normal};
}

class DecalLayer {
 public:
  DecalLayer(level::Level& level, DecalOrientation orientation,
             const std::function<bool(const level::Material&)>& takesDecals)
      : level_(level), orientation_(orientation), tree_(listTriangles(takesDecals)) {}

  void add(const PointDecal& decal, float lift) {
    const Box reach = Box{.min = decal.origin, .max = decal.origin}.grown(
        glm::length(decal.size) / 2 + source::kDecalReach);
    std::vector<std::uint32_t> touched;
    tree_.findTouching(reach, touched);
    vertices_.spend(3 * touched.size());
    std::map<std::size_t, geometry::Mesh> bySurface;
    for (const std::uint32_t id : touched)
      project(decal, triangles_[id], bySurface[triangles_[id].surface]);
    for (auto& [index, mesh] : bySurface) {
      if (mesh.triangles.empty()) continue;
      const level::Surface& under = level_.surfaces[index];
      level::Surface surface{.mesh = std::move(mesh),
                             .material = decal.material,
                             .node = under.node,
                             .lightmap = under.lightmap,
                             .lift = lift,
                             .face = under.face};
      level_.surfaces.push_back(std::move(surface));
    }
  }

 private:
  std::vector<geometry::BoxTree::Item> listTriangles(
      const std::function<bool(const level::Material&)>& takesDecals) {
    for (const level::Node& node : level_.nodes) toWorld_.push_back(node.placement.unscaled());
    std::vector<geometry::BoxTree::Item> items;
    for (std::size_t index = 0; index < level_.surfaces.size(); ++index) {
      const level::Surface& surface = level_.surfaces[index];
      if (surface.lift > 0 || level_.nodes[surface.node].hidden ||
          !takesDecals(level_.materials[surface.material]))
        continue;
      for (std::size_t triangle = 0; triangle < surface.mesh.triangles.size(); ++triangle) {
        Box bounds;
        for (const Vec3& corner : cornersOf(surface.mesh, surface.mesh.triangles[triangle]))
          bounds.add(toWorld_[surface.node].point(corner));
        items.push_back({.box = bounds, .id = static_cast<std::uint32_t>(triangles_.size())});
        triangles_.push_back({.surface = index, .triangle = triangle});
      }
    }
    return items;
  }

  void project(const PointDecal& decal, const SurfaceTriangle& place, geometry::Mesh& mesh) const {
    const level::Surface& surface = level_.surfaces[place.surface];
    const geometry::Triangle& triangle = surface.mesh.triangles[place.triangle];
    const geometry::Polygon corners = polygonOf(surface.mesh, triangle);
    const Vec3 centre = toWorld_[surface.node].rigidInverse().point(decal.origin);
    const Vec3 normal = unitOr(surface.mesh.areaVector(triangle), corners[0].normal);
    const Vec2 half = decal.size / 2.0F;
    // Terrain curves away from the point.
    const float allowed = source::kDecalReach + (surface.planar ? 0 : glm::length(half) / 2);
    if (std::abs(glm::dot(normal, centre - corners[0].position)) >= allowed) return;
    const geometry::Basis basis = orientation_ == DecalOrientation::Upright
                                      ? geometry::uprightBasis(normal)
                                      : textureBasis(corners, normal);
    const geometry::Projector projector = source::decalProjector(centre, basis, decal.size);
    for (const geometry::Polygon& piece : projector.project(corners)) append(mesh, piece);
  }

  level::Level& level_;
  DecalOrientation orientation_;
  Budget vertices_{"vertices under decals", limits::kOverlayVertices};
  std::vector<Transform> toWorld_;  // by node
  std::vector<SurfaceTriangle> triangles_;
  geometry::BoxTree tree_;
};

}  // namespace

void addPointDecals(level::Level& level, std::span<const PointDecal> decals,
                    DecalOrientation orientation,
                    const std::function<bool(const level::Material&)>& takesDecals) {
  if (decals.empty()) return;
  requireAtMost(decals.size(), limits::kDecals, "decals");
  DecalLayer layer(level, orientation, takesDecals);
  for (std::size_t index = 0; index < decals.size(); ++index)
    layer.add(decals[index], source::decalLift(index));
}

}  // namespace bsp_to_glb::importers
