#include "bsp_to_glb/importers/source_bsp/decal_projection.hpp"

#include <algorithm>
#include <set>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/geometry/ray_caster.hpp"
#include "bsp_to_glb/importers/source/decal_layout.hpp"

namespace bsp_to_glb::importers::source {
namespace {

/// The game finds a decal's surface along the diagonal of a cube that reaches this far each way.
constexpr float kTraceReach = 5;

bool isDisplaced(const BspFaces::Face& face) {
  return face.triangulation == Triangulation::Displacement;
}

void projectOnto(const BspFaces& faces, std::uint32_t index, const geometry::Projector& projector,
                 const Vec3& normal, std::vector<Fragment>& fragments) {
  const FaceMesh mesh = faces.triangulate(index);
  const auto add = [&](const geometry::Polygon& surface, const Vec3& planeNormal) {
    for (geometry::Polygon& piece : projector.project(surface)) {
      fragments.push_back({index, planeNormal, std::move(piece)});
    }
  };
  if (!isDisplaced(faces[index])) {
    add({mesh.vertices.rbegin(), mesh.vertices.rend()}, faces.plane(faces[index]).normal);
    return;
  }
  for (const geometry::Triangle& triangle : mesh.triangles) {
    Box bounds;
    for (const std::uint32_t corner : triangle) bounds.add(mesh.vertices[corner].position);
    // The underside of an overhang would take the picture a second time.
    const DVec3 area = mesh.areaVector(triangle);
    if (glm::dot(area, DVec3(normal)) <= 0 || projector.misses(bounds)) continue;
    add(polygonOf(mesh, triangle), unitOr(area, normal));
  }
}

Vec3 toModelSpace(const bsp::PlacedModel& model, const Vec3& point) {
  const Transform transform = model.transform();
  const Vec3 offset = point - transform.origin;
  return {glm::dot(offset, transform.axes[0]), glm::dot(offset, transform.axes[1]),
          glm::dot(offset, transform.axes[2])};
}

}  // namespace

bool hasSoundTargets(const bsp::Overlay& overlay, const BspFaces& faces) {
  return !overlay.faces.empty() &&
         std::all_of(overlay.faces.begin(), overlay.faces.end(),
                     [&](std::size_t face) { return face < faces.size() && faces[face].owned(); });
}

std::vector<Fragment> projectOverlay(const bsp::Overlay& overlay, const BspFaces& faces) {
  const geometry::Projector projector(overlay.origin, {overlay.u, overlay.v, overlay.normal},
                                      overlay.corners, overlay.uRange, overlay.vRange);
  std::vector<Fragment> fragments;
  std::set<std::int32_t> done;
  for (const std::int32_t face : overlay.faces) {
    if (done.insert(face).second) projectOnto(faces, face, projector, overlay.normal, fragments);
  }
  return fragments;
}

DecalPlacer::DecalPlacer(const BspFaces& faces, ThreadPool& pool)
    : faces_(faces), bounds_(faces.size()) {
  pool.forEach(faces.size(), 512, [&](std::size_t index) {
    if (faces[index].owned()) bounds_[index] = faces.triangulate(index).bounds();
  });
}

template <class Visit>
void DecalPlacer::forEachFaceIn(const bsp::PlacedModel& model, const Box& box,
                                Visit&& visit) const {
  // A step is the test of one box. Placing a model, or a vertex, takes about as long as this many.
  constexpr std::size_t kStepsPerPoint = 128;
  steps_.spend(kStepsPerPoint + model.record.faceCount);
  for (std::int32_t k = 0; k < model.record.faceCount; ++k) {
    const std::uint32_t index = model.record.firstFace + k;
    if (!bounds_[index].touches(box)) continue;
    steps_.spend(kStepsPerPoint * faces_[index].vertexCount);
    visit(index);
  }
}

std::optional<DecalPlacer::Hit> DecalPlacer::firstHit(const Vec3& origin) const {
  std::optional<Hit> first;
  for (const bsp::PlacedModel& model : faces_.map().placedModels()) {
    if ((leadingInt(model.value("effects").value_or("")) & kEffectNoDraw) != 0) continue;
    const Vec3 from = toModelSpace(model, origin - kTraceReach);
    const Vec3 to = toModelSpace(model, origin + kTraceReach);
    forEachFaceIn(model, {glm::min(from, to), glm::max(from, to)}, [&](std::uint32_t index) {
      const FaceMesh mesh = faces_.triangulate(index);
      const Vec3 planeNormal = faces_.plane(faces_[index]).normal;
      for (const geometry::Triangle& triangle : mesh.triangles) {
        const auto fraction = geometry::crossing(cornersOf(mesh, triangle), from, to - from);
        constexpr double kTie = 1e-6;
        if (!fraction || (first && *fraction >= first->fraction - kTie)) continue;
        first = {index,
                 isDisplaced(faces_[index]) ? unitOr(mesh.areaVector(triangle), planeNormal)
                                            : planeNormal,
                 *fraction};
      }
    });
  }
  return first;
}

std::optional<DecalPlacer::Placement> DecalPlacer::place(const Vec3& origin,
                                                         const Vec2& size) const {
  const std::optional<Hit> hit = firstHit(origin);
  if (!hit) return std::nullopt;
  const bsp::PlacedModel& model = faces_.map().placedModels()[faces_[hit->face].model];
  const Vec3 centre = toModelSpace(model, origin);
  const Vec2 half = size / 2.0F;

  Placement placement{hit->face, geometry::uprightBasis(hit->normal)};
  const Box reach = Box{centre, centre}.grown(glm::length(half) + kDecalReach);
  forEachFaceIn(model, reach, [&](std::uint32_t index) {
    const Plane plane = faces_.plane(faces_[index]);
    // A displacement has no one plane. It takes the picture as the surface that was hit does.
    const bool displaced = isDisplaced(faces_[index]);
    const bool near = displaced ? isDisplaced(faces_[hit->face]) ||
                                      bounds_[index].touches(Box{centre, centre}.grown(kDecalReach))
                                : std::abs(plane.heightOf(centre)) < kDecalReach;
    if (!near) return;
    const geometry::Basis basis =
        displaced ? placement.basis : geometry::uprightBasis(plane.normal);
    std::vector<Fragment> fragments;
    projectOnto(faces_, index, decalProjector(centre, basis, size), basis.normal, fragments);
    for (Fragment& fragment : fragments) {
      const Plane own{fragment.planeNormal,
                      glm::dot(fragment.planeNormal, fragment.polygon[0].position)};
      const float allowed = isDisplaced(faces_[hit->face]) ? glm::length(half) : 0;
      if (std::abs(own.heightOf(centre)) < allowed + kDecalReach) {
        placement.fragments.push_back(std::move(fragment));
      }
    }
  });
  return placement;
}

}  // namespace bsp_to_glb::importers::source
