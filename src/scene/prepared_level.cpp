#include "bsp_to_glb/scene/prepared_level.hpp"

#include <algorithm>

#include "bsp_to_glb/lighting/exposure.hpp"
#include "bsp_to_glb/lighting/subdivision.hpp"

namespace bsp_to_glb::scene {
namespace {

/// Terrain is made of patches, each with normals of its own. Seams would show between them, and a
/// pass that is lifted along the normals would part there.
void smoothTerrainSeams(std::vector<PreparedSurface>& surfaces) {
  struct Corner {
    std::pair<std::size_t, geometry::WeldKey> place;
    Vec3* normal;
  };
  std::vector<Corner> corners;
  for (PreparedSurface& surface : surfaces) {
    const level::Surface& stored = *surface.stored;
    if (stored.planar || !stored.vertexLight.empty()) continue;
    surface.edited = stored.mesh;
    for (geometry::Vertex& vertex : surface.edited->vertices) {
      corners.push_back(
          {.place = {stored.node, geometry::weldKey(vertex.position)}, .normal = &vertex.normal});
    }
  }
  std::stable_sort(corners.begin(), corners.end(),
                   [](const Corner& a, const Corner& b) { return a.place < b.place; });

  for (auto first = corners.begin(); first != corners.end();) {
    const auto end = std::find_if(first, corners.end(),
                                  [&](const Corner& other) { return other.place != first->place; });
    Vec3 sum(0);
    for (auto corner = first; corner != end; ++corner) sum += *corner->normal;
    const Vec3 shared = unitOr(sum, Vec3(0));
    // Normals are not shared across a knife's edge, or between the two sides of a sheet.
    for (auto corner = first; corner != end; ++corner) {
      if (glm::dot(shared, *corner->normal) > 0.5F) *corner->normal = shared;
    }
    first = end;
  }
}

/// Judges by the lightmaps. In a map that is made of props, it judges by some of those.
float chooseExposure(const PreparedLevel& prepared) {
  lighting::LightMeter meter;
  for (const lighting::LightGrid& grid : prepared.lightmaps) meter.read(grid.luxels);
  if (meter.hasEnough()) return meter.exposure();

  constexpr std::size_t kMostProps = 32;
  const auto hasShape = [&](std::size_t node) {
    return prepared.level.nodes[node].group != level::Group::Points;
  };
  const std::size_t step =
      1 + std::count_if(prepared.nodes.begin(), prepared.nodes.end(), hasShape) / kMostProps;
  for (std::size_t i = 0; i < prepared.nodes.size(); i += step) {
    const level::Node& node = prepared.level.nodes[prepared.nodes[i]];
    if (!node.model || !node.model->light) continue;
    for (const std::vector<Vec3>& light : prepared.models.lightOn(node)) meter.read(light);
  }
  return meter.exposure();
}

void exposeLightmaps(PreparedLevel& prepared, const SceneOptions& options, ThreadPool& pool) {
  constexpr std::size_t kGridsPerTask = 256;
  std::vector<lighting::LightGrid>& grids = prepared.lightmaps;
  if (const level::Lightmaps* stored = prepared.level.lightmaps.get()) {
    grids.resize(stored->size());
    pool.forEach(grids.size(), kGridsPerTask,
                 [&](std::size_t i) { grids[i] = stored->atStart(i); });
  }
  const float exposure = options.exposure ? *options.exposure : chooseExposure(prepared);
  pool.forEach(grids.size(), kGridsPerTask, [&](std::size_t i) {
    for (Vec3& luxel : grids[i].luxels) luxel = lighting::expose(luxel, exposure);
  });
  prepared.presentation.exposure = exposure;
}

/// Adds the vertices that vertex colours need to show the lightmaps.
void subdivide(PreparedLevel& prepared, ThreadPool& pool) {
  std::vector<PreparedSurface*> owners;
  std::vector<lighting::LitMesh> meshes;
  for (PreparedSurface& surface : prepared.surfaces) {
    const level::Surface& stored = *surface.stored;
    if (!stored.vertexLight.empty()) continue;
    const level::Material& material = prepared.level.materials[stored.material];
    const bool lit = stored.lightmap && material.base.lit;
    owners.push_back(&surface);
    meshes.push_back(
        {.mesh = &surface.mesh(),
         .light = lit ? &prepared.lightmaps[*stored.lightmap] : nullptr,
         .planar = stored.planar,
         .space = stored.node,
         .copies = std::size_t{1} + (material.blend ? 1 : 0) + (material.glow ? 1 : 0)});
  }
  std::vector<geometry::Mesh> subdivided = lighting::subdivideForLight(meshes, pool);
  for (std::size_t i = 0; i < owners.size(); ++i) owners[i]->edited = std::move(subdivided[i]);
}

}  // namespace

PreparedLevel prepare(const level::Level& level, const SceneOptions& options, ThreadPool& pool) {
  const auto isKept = [&](const auto& thing) { return options.hidden || !thing.hidden; };
  std::vector<std::size_t> nodes;
  for (std::size_t i = 0; i < level.nodes.size(); ++i) {
    if (isKept(level.nodes[i])) nodes.push_back(i);
  }
  PreparedLevel prepared{
      .level = level,
      .presentation = {.lighting = options.lighting.value_or(level.defaultLighting),
                       .scale = options.scale(),
                       .lightUnits = options.lightUnits},
      .shading = options.shading,
      .nodes = nodes,
      .models = PosedModels(level, nodes, pool)};
  for (const level::Light& light : level.lights) {
    if (isKept(light)) prepared.lights.push_back(&light);
  }
  prepared.surfaces.reserve(level.surfaces.size());
  for (const level::Surface& surface : level.surfaces) {
    if (isKept(level.nodes[surface.node])) prepared.surfaces.push_back({.stored = &surface});
  }

  pool.run({[&] { exposeLightmaps(prepared, options, pool); },
            [&] { smoothTerrainSeams(prepared.surfaces); }});
  if (prepared.presentation.lighting == level::Lighting::Baked) subdivide(prepared, pool);
  return prepared;
}

}  // namespace bsp_to_glb::scene
