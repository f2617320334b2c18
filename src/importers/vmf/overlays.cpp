#include "bsp_to_glb/importers/vmf/overlays.hpp"

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/geometry/projector.hpp"
#include "bsp_to_glb/importers/point_decals.hpp"
#include "bsp_to_glb/importers/source/decal_layout.hpp"

namespace bsp_to_glb::importers::source {
namespace {

geometry::Projector projectorOf(const Entity& overlay) {
  const auto corner = [&](std::string_view key) { return Vec2(overlay.vector(key)); };
  return {overlay.vector("BasisOrigin"),
          {overlay.vector("BasisU"), overlay.vector("BasisV"), overlay.vector("BasisNormal")},
          {corner("uv0"), corner("uv1"), corner("uv2"), corner("uv3")},
          {overlay.number("StartU"), overlay.number("EndU", 1)},
          {overlay.number("StartV"), overlay.number("EndV", 1)}};
}

geometry::Mesh project(const Entity& overlay, const DrawnSide& side) {
  const geometry::Projector projector = projectorOf(overlay);
  const DVec3 normal = overlay.vector("BasisNormal");
  geometry::Mesh mesh;
  for (const geometry::Triangle& triangle : side.mesh.triangles) {
    if (glm::dot(side.mesh.areaVector(triangle), normal) <= 0) continue;
    for (const geometry::Polygon& piece : projector.project(polygonOf(side.mesh, triangle))) {
      append(mesh, piece);
    }
  }
  for (geometry::Vertex& vertex : mesh.vertices) vertex.position -= side.pivot;
  return mesh;
}

}  // namespace

void addHammerDecals(level::Level& level, const EntityList& entities, MaterialImporter& materials) {
  std::vector<PointDecal> decals;
  for (const Entity& entity : entities) {
    // A named decal waits for a trigger.
    if (!entity.isA("infodecal") || !entity.text("targetname").empty()) continue;
    const std::optional<std::size_t> index =
        materials.find({.material = trim(entity.text("texture")), .usage = Usage::Decal});
    if (!index) continue;
    const level::Material& material = level.materials[*index];
    const float scale =
        vmt::Parameters{.values = material.shader.parameters}.number("$decalscale", 1);
    const Vec2 texels(material.mappingSize.value_or(glm::uvec2(0)));
    decals.push_back(
        {.origin = entity.vector("origin"), .size = decalSize(texels, scale), .material = *index});
  }
  addPointDecals(level, decals, DecalOrientation::Upright, [&](const level::Material& material) {
    const auto noDecals = material.shader.parameters.find("$nodecal");
    return material.base.pbr.alphaMode != level::AlphaMode::Mask &&
           material.shader.name != "water" &&
           (noDecals == material.shader.parameters.end() || leadingInt(noDecals->second) == 0);
  });
}

void addHammerOverlays(level::Level& level, const editor::EditorMap& map, const DrawnSides& sides,
                       MaterialImporter& materials) {
  const Budget vertices("vertices under overlays", limits::kOverlayVertices);
  for (const editor::Overlay& overlay : map.overlays) {
    for (const std::uint32_t index : overlay.sides)
      vertices.spend(sides.at(index).mesh.vertices.size());
  }
  for (const editor::Overlay& overlay : map.overlays) {
    const Entity& entity = map.entities[overlay.entity];
    const std::optional<std::size_t> material =
        materials.find({.material = entity.text("material"), .usage = Usage::Decal});
    if (!material) continue;
    const float lift = overlayLift(std::max(entity.integer("RenderOrder"), 0), overlay.entity);
    for (const std::uint32_t index : overlay.sides) {
      const DrawnSide& side = sides.at(index);
      geometry::Mesh mesh = project(entity, side);
      if (mesh.triangles.empty()) continue;
      level.surfaces.push_back(
          {.mesh = std::move(mesh), .material = *material, .node = side.node, .lift = lift});
    }
  }
}

}  // namespace bsp_to_glb::importers::source
