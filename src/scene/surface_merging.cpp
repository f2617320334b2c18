#include "bsp_to_glb/scene/surface_merging.hpp"

#include <algorithm>

#include "bsp_to_glb/geometry/regions.hpp"
#include "bsp_to_glb/lighting/exposure.hpp"

namespace bsp_to_glb::scene {
namespace {

using geometry::Triangle;
using geometry::Vertex;

/// What lies on other surfaces is drawn before what stands free, such as glass and water.
enum class Order : std::uint8_t { Solid, Blend, Glow, Decal, Translucent };

/// The surfaces that become one primitive.
struct Batch {
  std::vector<std::pair<const PreparedSurface*, PassMaterial>> members;
  /// Two points to add to its vertices: see `anchorDrawingOrder`.
  std::optional<Box> anchors;
  Primitive primitive;
};

/// By their order, then by the scene's material.
using Region = std::map<std::pair<Order, std::size_t>, Batch>;

/// Whether a pass draws a triangle. Where the second texture hides the first at all three corners,
/// it is drawn alone.
bool covers(Pass pass, const level::Material& material, const geometry::Mesh& mesh,
            const Triangle& triangle) {
  if (!material.blend || pass == Pass::Glow) return true;
  const auto alpha = [&](int corner) { return mesh.vertices[triangle[corner]].alpha; };
  const auto [least, most] = std::minmax({alpha(0), alpha(1), alpha(2)});
  if (least > 254) return pass == Pass::SolidBlend;
  return pass == Pass::Base || (pass == Pass::Blend && most >= 1);
}

Order orderOf(const PassMaterial& drawn, const level::Surface& surface) {
  if (drawn.pass == Pass::Blend) return Order::Blend;
  if (drawn.pass == Pass::Glow && surface.lift == 0) return Order::Glow;
  if (surface.lift > 0) return Order::Decal;
  const bool translucent =
      drawn.pass == Pass::Base && drawn.layer->pbr.alphaMode == level::AlphaMode::Blend;
  return translucent ? Order::Translucent : Order::Solid;
}

LightSource lightSourceOf(const level::Surface& surface, const level::Level& level) {
  if (surface.lightmap) return LightSource::Lightmap;
  // With neither light nor a texture, a room would be one flat colour from wall to wall.
  const bool isFeatureless =
      !level.lightmaps && !level.materials[surface.material].base.pbr.baseTexture;
  return surface.vertexLight.empty() && !isFeatureless ? LightSource::None : LightSource::Vertices;
}

/// Each side of a box gets a shade of its own: brightest on top, and darkest below.
Vec3 shadeByDirection(const Vec3& normal) {
  return Vec3(0.62F + glm::dot(normal, Vec3(0.2F, 0.09F, 0.38F)));
}

void addToRegion(Region& region, const PreparedSurface& surface, const level::Level& level,
                 PassMaterials& materials) {
  const level::Surface& stored = *surface.stored;
  const level::Material& material = level.materials[stored.material];
  const geometry::Mesh& mesh = surface.mesh();
  for (const Pass pass : {Pass::Base, Pass::SolidBlend, Pass::Blend, Pass::Glow}) {
    const auto covered = [&](const Triangle& each) { return covers(pass, material, mesh, each); };
    if (std::none_of(mesh.triangles.begin(), mesh.triangles.end(), covered)) continue;
    if (const auto drawn = materials.find(stored.material, pass, lightSourceOf(stored, level))) {
      region[{orderOf(*drawn, stored), drawn->material}].members.emplace_back(&surface, *drawn);
    }
  }
}

/// Viewers sort blended primitives by the centre of their bounds, which says nothing when they
/// lie on each other: terrain would be drawn over its decals from some angles. Given equal bounds,
/// by two vertices that no triangle uses, they are drawn in the order of the file.
void anchorDrawingOrder(Region& region) {
  const auto liesOnAnother = [](const auto& entry) {
    return entry.first.first != Order::Solid && entry.first.first != Order::Translucent;
  };
  const auto first = region.lower_bound({Order::Blend, 0});
  if (std::distance(first, region.end()) < 2 || std::none_of(first, region.end(), liesOnAnother))
    return;

  Box bounds;
  for (auto entry = first; entry != region.end(); ++entry) {
    for (const auto& [surface, drawn] : entry->second.members) {
      bounds.add(surface->mesh().bounds().grown(2 * (surface->stored->lift + drawn.lift())));
    }
  }
  for (auto entry = first; entry != region.end(); ++entry) entry->second.anchors = bounds;
}

class BatchFiller {
 public:
  BatchFiller(const PreparedLevel& prepared, const lighting::DisplayAtlas* atlas)
      : prepared_(prepared), scale_(prepared.presentation.scale), atlas_(atlas) {}

  Primitive fill(const Batch& batch) && {
    std::size_t vertices = 2;
    for (const auto& [surface, drawn] : batch.members) {
      coloured_ = coloured_ || drawn.vertexLit || drawn.pass == Pass::Blend;
      hasShaderInputs_ = hasShaderInputs_ || !surface->stored->shaderInputs.empty();
      vertices += surface->mesh().vertices.size();
    }
    geometry_.positions.reserve(vertices);
    geometry_.normals.reserve(vertices);
    geometry_.uvs.reserve(vertices);
    for (const auto& [surface, drawn] : batch.members) addSurface(*surface, drawn);

    const auto& [surface, drawn] = batch.members.front();
    if (batch.anchors) {
      for (const Vec3& corner : {batch.anchors->min, batch.anchors->max}) {
        addVertex(*surface->stored, surface->mesh(), drawn, 0, 0);
        geometry_.positions.back() = toGltfAxes(corner) * scale_;
      }
    }
    primitive_.material = drawn.material;
    primitive_.geometry = std::make_shared<const Geometry>(std::move(geometry_));
    return std::move(primitive_);
  }

 private:
  static constexpr std::uint32_t kUnused = UINT32_MAX;

  void addSurface(const PreparedSurface& surface, const PassMaterial& drawn) {
    const level::Surface& stored = *surface.stored;
    const level::Material& material = prepared_.level.materials[stored.material];
    const geometry::Mesh& mesh = surface.mesh();
    const bool seamless = drawn.layer->seamlessScale != 0;
    // Under a seamless texture, a vertex has coordinates for each axis that its triangles face.
    placed_.assign(mesh.vertices.size() * (seamless ? 3 : 1), kUnused);
    FaceRun run{.face = stored.face.value_or(0), .cubemap = stored.cubemap};
    if (prepared_.shading) run.lift = stored.lift + drawn.lift();
    for (const Triangle& triangle : mesh.triangles) {
      if (!covers(drawn.pass, material, mesh, triangle)) continue;
      const int axis = seamless ? largestAxis(Vec3(glm::abs(mesh.areaVector(triangle)))) : 0;
      for (const std::uint32_t corner : triangle) {
        std::uint32_t& index = placed_[axis * mesh.vertices.size() + corner];
        if (index == kUnused) {
          index = static_cast<std::uint32_t>(geometry_.positions.size());
          addVertex(stored, mesh, drawn, corner, axis);
          ++run.vertices;
        }
        geometry_.indices.push_back(index);
      }
      ++run.triangles;
    }
    if (stored.face) primitive_.faces.push_back(run);
  }

  void addVertex(const level::Surface& surface, const geometry::Mesh& mesh,
                 const PassMaterial& drawn, std::size_t index, int axis) {
    const Vertex& vertex = mesh.vertices[index];
    const Vec3 normal = unitOr(vertex.normal, {0, 0, 1});
    const float seamless = drawn.layer->seamlessScale;
    geometry_.positions.push_back(
        toGltfAxes(vertex.position + normal * (surface.lift + drawn.lift())) * scale_);
    geometry_.normals.push_back(toGltfAxes(normal));
    geometry_.uvs.push_back(drawn.uv(
        seamless != 0 ? geometry::projectAlong(axis, vertex.position) * seamless : vertex.uv));
    if (drawn.lightmapped)
      geometry_.lightmapUvs.push_back(atlas_->uv(*surface.lightmap, vertex.luxel));
    if (hasShaderInputs_) {
      // Subdivision for baked light adds vertices that have none.
      const bool hasOwn = surface.shaderInputs.size() == mesh.vertices.size();
      geometry_.shaderInputs.push_back(hasOwn ? surface.shaderInputs[index] : Vec4(0));
    }
    if (!coloured_) return;
    const float alpha = drawn.pass == Pass::Blend ? vertex.alpha / 255 : 1;
    primitive_.colours.push_back(drawn.vertexLit
                                     ? toLitVertexColour(lightAt(surface, vertex, index), alpha)
                                     : toVertexColour(Vec3(1), alpha));
  }

  Vec3 lightAt(const level::Surface& surface, const Vertex& vertex, std::size_t index) const {
    if (surface.lightmap) return prepared_.lightmaps[*surface.lightmap].sample(vertex.luxel);
    if (surface.vertexLight.empty()) return shadeByDirection(unitOr(vertex.normal, {0, 0, 1}));
    return lighting::expose(surface.vertexLight[index], prepared_.presentation.exposure);
  }

  const PreparedLevel& prepared_;
  float scale_;
  const lighting::DisplayAtlas* atlas_;
  bool coloured_ = false;
  bool hasShaderInputs_ = false;
  Geometry geometry_;
  Primitive primitive_;
  std::vector<std::uint32_t> placed_;
};

/// For each surface. All but those of the visible world are in region 0.
std::vector<std::size_t> chooseRegions(const PreparedLevel& prepared, std::size_t chunks) {
  std::vector<std::size_t> regions(prepared.surfaces.size());
  if (chunks <= 1) return regions;
  std::vector<geometry::WeightedPoint> points;
  for (std::size_t i = 0; i < prepared.surfaces.size(); ++i) {
    const geometry::Mesh& mesh = prepared.surfaces[i].mesh();
    const level::Node& node = prepared.level.nodes[prepared.surfaces[i].stored->node];
    if (node.group != level::Group::World || node.hidden || mesh.triangles.empty()) continue;
    points.push_back(
        {.id = i, .position = mesh.bounds().centre(), .weight = mesh.triangles.size()});
  }
  geometry::divideIntoRegions(points, chunks, regions);
  return regions;
}

}  // namespace

std::vector<MergedRegion> mergeSurfaces(const PreparedLevel& prepared, std::size_t chunks,
                                        const lighting::DisplayAtlas* atlas,
                                        PassMaterials& materials, ThreadPool& pool) {
  const std::vector<std::size_t> regionOfSurface = chooseRegions(prepared, chunks);
  std::map<std::pair<std::size_t, std::size_t>, Region> regions;  // by node, then by number
  for (std::size_t i = 0; i < prepared.surfaces.size(); ++i) {
    const level::Surface& stored = *prepared.surfaces[i].stored;
    addToRegion(regions[{stored.node, regionOfSurface[i]}], prepared.surfaces[i], prepared.level,
                materials);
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
    batches[i]->primitive = BatchFiller(prepared, atlas).fill(*batches[i]);
  });

  std::vector<MergedRegion> merged;
  for (auto& [key, region] : regions) {
    if (region.empty()) continue;
    merged.push_back({.node = key.first});
    for (auto& [order, batch] : region)
      merged.back().primitives.push_back(std::move(batch.primitive));
  }
  return merged;
}

}  // namespace bsp_to_glb::scene
