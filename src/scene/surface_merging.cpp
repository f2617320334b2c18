#include "bsp_to_glb/scene/surface_merging.hpp"

#include "bsp_to_glb/geometry/regions.hpp"

namespace bsp_to_glb::scene {
namespace {

using geometry::Triangle;
using geometry::Vertex;

/// What lies on other surfaces is drawn before what stands free, such as glass and water.
enum class Order : std::uint8_t { Solid, Blend, Glow, Decal, Translucent };

struct Batch {
  std::vector<std::pair<const Surface*, Finish>> members;
  /// Two points to add to its vertices: see `anchorDrawingOrder`.
  std::optional<Box> anchors;
  Primitive primitive;
};
using BatchKey = std::pair<Order, std::size_t>;
using Region = std::map<BatchKey, Batch>;

bool covers(Coat coat, const Look& look, const Surface& surface, const Triangle& triangle) {
  if (!look.blend || coat == Coat::Glow) return true;
  const auto alpha = [&](int corner) { return surface.mesh.vertices[triangle[corner]].alpha; };
  const auto [least, most] = std::minmax({alpha(0), alpha(1), alpha(2)});
  if (least > 254) return coat == Coat::SolidBlend;
  return coat == Coat::Base || (coat == Coat::Blend && most >= 1);
}

Order orderOf(const Finish& finish, const Surface& surface) {
  if (finish.coat == Coat::Blend) return Order::Blend;
  if (finish.coat == Coat::Glow && surface.lift == 0) return Order::Glow;
  if (surface.lift > 0) return Order::Decal;
  const bool translucent =
      finish.coat == Coat::Base && finish.paint->material.alphaMode == AlphaMode::Blend;
  return translucent ? Order::Translucent : Order::Solid;
}

void addToRegion(Region& region, const Surface& surface, const Look& look, Palette& palette) {
  const LightSource source = surface.lightGrid             ? LightSource::Grid
                             : surface.vertexLight.empty() ? LightSource::None
                                                           : LightSource::Vertices;
  for (const Coat coat : {Coat::Base, Coat::SolidBlend, Coat::Blend, Coat::Glow}) {
    const auto& triangles = surface.mesh.triangles;
    const auto covered = [&](const Triangle& each) { return covers(coat, look, surface, each); };
    if (std::none_of(triangles.begin(), triangles.end(), covered)) continue;
    if (const std::optional<Finish> finish = palette.finish(surface.look, coat, source)) {
      region[{orderOf(*finish, surface), finish->material}].members.emplace_back(&surface, *finish);
    }
  }
}

/// Viewers sort blended primitives by the centre of their bounds, which says nothing when they
/// lie on each other: terrain would paint over its decals from some angles. Given equal bounds,
/// by two vertices that no triangle uses, they are drawn in the order of the file.
void anchorDrawingOrder(Region& region) {
  const auto layered = [](const auto& entry) {
    return entry.first.first != Order::Solid && entry.first.first != Order::Translucent;
  };
  const auto first = region.lower_bound({Order::Blend, 0});
  if (std::distance(first, region.end()) < 2 || std::none_of(first, region.end(), layered)) return;
  Box bounds;
  for (auto entry = first; entry != region.end(); ++entry) {
    for (const auto& [surface, finish] : entry->second.members) {
      bounds.add(surface->mesh.bounds().grown(2 * (surface->lift + finish.lift())));
    }
  }
  for (auto entry = first; entry != region.end(); ++entry) entry->second.anchors = bounds;
}

class BatchFiller {
 public:
  BatchFiller(const Level& level, const Presentation& presentation,
              const lighting::DisplayAtlas* atlas)
      : level_(level), presentation_(presentation), atlas_(atlas) {}

  Primitive fill(const Batch& batch) && {
    std::size_t vertices = 2;
    for (const auto& [surface, finish] : batch.members) {
      coloured_ = coloured_ || finish.vertexLit || finish.coat == Coat::Blend;
      vertices += surface->mesh.vertices.size();
    }
    geometry_.positions.reserve(vertices);
    geometry_.normals.reserve(vertices);
    geometry_.uvs.reserve(vertices);
    for (const auto& [surface, finish] : batch.members) addSurface(*surface, finish);
    const auto& [surface, finish] = batch.members.front();
    if (batch.anchors) {
      for (const Vec3& corner : {batch.anchors->min, batch.anchors->max}) {
        addVertex(*surface, finish, 0, 0);
        geometry_.positions.back() = toGltfAxes(corner) * presentation_.scale;
      }
    }
    primitive_.material = finish.material;
    primitive_.geometry = std::make_shared<const Geometry>(std::move(geometry_));
    return std::move(primitive_);
  }

 private:
  static constexpr std::uint32_t kUnused = UINT32_MAX;

  void addSurface(const Surface& surface, const Finish& finish) {
    const geometry::Mesh& mesh = surface.mesh;
    const bool seamless = finish.paint->seamlessScale != 0;
    // Under a seamless texture, a vertex has coordinates for each axis that its triangles face.
    placed_.assign(mesh.vertices.size() * (seamless ? 3 : 1), kUnused);
    FaceRun run{surface.face.value_or(0)};
    for (const Triangle& triangle : mesh.triangles) {
      if (!covers(finish.coat, level_.looks[surface.look], surface, triangle)) continue;
      const int axis = seamless ? largestAxis(Vec3(glm::abs(mesh.areaVector(triangle)))) : 0;
      for (const std::uint32_t corner : triangle) {
        std::uint32_t& index = placed_[axis * mesh.vertices.size() + corner];
        if (index == kUnused) {
          index = static_cast<std::uint32_t>(geometry_.positions.size());
          addVertex(surface, finish, corner, axis);
          ++run.vertices;
        }
        geometry_.indices.push_back(index);
      }
      ++run.triangles;
    }
    if (surface.face) primitive_.faces.push_back(run);
  }

  void addVertex(const Surface& surface, const Finish& finish, std::size_t index, int axis) {
    const Vertex& vertex = surface.mesh.vertices[index];
    const Vec3& p = vertex.position;
    const Vec3 normal = unitOr(vertex.normal, {0, 0, 1});
    const float seamless = finish.paint->seamlessScale;
    const Vec2 projected = axis == 0 ? Vec2(p.z, p.y) : axis == 1 ? Vec2(p.x, p.z) : Vec2(p.x, p.y);
    geometry_.positions.push_back(toGltfAxes(p + normal * (surface.lift + finish.lift())) *
                                  presentation_.scale);
    geometry_.normals.push_back(toGltfAxes(normal));
    geometry_.uvs.push_back(finish.uv(seamless != 0 ? projected * seamless : vertex.uv));
    if (finish.lightmapped)
      geometry_.lightmapUvs.push_back(atlas_->uv(*surface.lightGrid, vertex.luxel));
    if (!coloured_) return;
    const Vec3 light = !finish.vertexLit ? Vec3(1)
                       : surface.lightGrid
                           ? level_.lightGrids[*surface.lightGrid].sample(vertex.luxel)
                           : lighting::expose(surface.vertexLight[index], presentation_.exposure);
    primitive_.colours.push_back(
        toVertexColour(light, finish.coat == Coat::Blend ? vertex.alpha / 255 : 1));
  }

  const Level& level_;
  const Presentation& presentation_;
  const lighting::DisplayAtlas* atlas_;
  bool coloured_ = false;
  Geometry geometry_;
  Primitive primitive_;
  std::vector<std::uint32_t> placed_;
};

/// For each surface. All but those of the visible world are in region 0.
std::vector<std::size_t> chooseRegions(const Level& level, std::size_t chunks) {
  std::vector<geometry::WeightedPoint> points;
  for (std::size_t i = 0; i < level.surfaces.size() && chunks > 1; ++i) {
    const Surface& surface = level.surfaces[i];
    const Part& part = level.parts[surface.part];
    if (part.role != Role::World || part.hidden || surface.mesh.triangles.empty()) continue;
    points.push_back({i, surface.mesh.bounds().centre(), surface.mesh.triangles.size()});
  }
  std::vector<std::size_t> regions(level.surfaces.size());
  geometry::divideIntoRegions(points, chunks, regions);
  return regions;
}

}  // namespace

std::vector<MergedRegion> mergeSurfaces(const Level& level, const Presentation& presentation,
                                        std::size_t chunks, const lighting::DisplayAtlas* atlas,
                                        Palette& palette, ThreadPool& pool) {
  const std::vector<std::size_t> regionOfSurface = chooseRegions(level, chunks);
  std::map<std::pair<std::size_t, std::size_t>, Region> regions;
  for (std::size_t i = 0; i < level.surfaces.size(); ++i) {
    const Surface& surface = level.surfaces[i];
    addToRegion(regions[{surface.part, regionOfSurface[i]}], surface, level.looks[surface.look],
                palette);
  }
  std::vector<Batch*> batches;
  for (auto& [key, region] : regions) {
    anchorDrawingOrder(region);
    for (auto& [order, batch] : region) batches.push_back(&batch);
  }
  std::stable_sort(batches.begin(), batches.end(), [](const Batch* a, const Batch* b) {
    return a->members.size() > b->members.size();
  });
  pool.forEach(batches.size(), [&](std::size_t i) {
    batches[i]->primitive = BatchFiller(level, presentation, atlas).fill(*batches[i]);
  });

  std::vector<MergedRegion> merged;
  for (auto& [key, region] : regions) {
    if (region.empty()) continue;
    merged.push_back({key.first});
    for (auto& [order, batch] : region)
      merged.back().primitives.push_back(std::move(batch.primitive));
  }
  return merged;
}

}  // namespace bsp_to_glb::scene
