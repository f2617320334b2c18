#include "bsp_to_glb/importers/light/shadow_casters.hpp"

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/formats/editor/editor_map.hpp"
#include "bsp_to_glb/geometry/skinning.hpp"

namespace bsp_to_glb::importers {

bool castsShadows(const Entity* entity) {
  constexpr std::int32_t kOpaque = 2;  // among `zhlt_lightflags`
  if (entity == nullptr) return true;
  const std::int32_t asked = entity->integer("_shadow", entity->integer("vrad_brush_cast_shadows"));
  if (entity->isA("prop_static")) return entity->integer("disableshadows") == 0;
  return asked > 0 || (entity->integer("zhlt_lightflags") & kOpaque) != 0 ||
         (asked == 0 && editor::joinsWorld(*entity));
}

bool stopsLight(const level::Material& material) {
  return material.base.pbr.alphaMode == level::AlphaMode::Opaque &&
         !isOneOf(material.shader.name, {"liquid", "water"}) &&
         !material.shader.parameters.contains("%compilenoshadows") &&
         !matchesPattern(material.name, "*noshadow*");
}

std::vector<geometry::RayCaster::Target> findUnseenWalls(const level::Level& level,
                                                         const Input& input) {
  // They lie a little behind the faces that are drawn, so that a ray meets those first.
  constexpr float kInset = 0.125F;
  std::vector<geometry::RayCaster::Target> walls;
  if (input.bspVersion() != 0 && input.rules().engine() != game::Engine::Source) {
    const std::vector<Vec3>& sky = level.environment.skyCorners;
    for (std::size_t i = 0; i + 2 < sky.size(); i += 3)
      walls.push_back({{sky[i], sky[i + 1], sky[i + 2]}, true});
    return walls;
  }
  for (const level::Collider& brush : level.colliders) {
    const bool isSky = brush.look == level::Look::Sky;
    if (!brush.convex || brush.isOfProp || !brush.stopsPlayers || brush.hasOnlyDrawnSides ||
        (!isSky && brush.look != level::Look::Opaque) ||
        !castsShadows(brush.entityIndex ? &input.entities()[*brush.entityIndex] : nullptr))
      continue;
    for (const auto& [a, b, c] : brush.triangles) {
      geometry::Corners corners{brush.positions[a], brush.positions[b], brush.positions[c]};
      const Vec3 normal =
          unitOr(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), Vec3(0));
      for (Vec3& corner : corners) corner -= normal * (isSky ? kInset / 2 : kInset);
      walls.push_back({corners, isSky});
    }
  }
  return walls;
}

std::vector<geometry::RayCaster::Target> findPropShadows(const level::Level& level) {
  std::vector<geometry::RayCaster::Target> shadows;
  for (const level::Node& node : level.nodes) {
    if (!node.model || node.hidden || node.castsNoShadow || node.group == level::Group::Details ||
        !castsShadows(node.source.entity))
      continue;
    const Transform transform = node.placement.transform();
    const level::Model& model = level.models[node.model->model];
    for (std::size_t i = 0; i < model.meshes.size() && shadows.size() < limits::kShadowTriangles;
         ++i) {
      const std::optional<std::size_t> material = node.model->materials[i];
      if (!material || !stopsLight(level.materials[*material])) continue;
      const SkinnedMesh mesh =
          model.bones.empty()
              ? model.meshes[i]
              : geometry::posedMesh(
                    model.meshes[i],
                    geometry::skinningTransforms(model.bones, level.poses[node.model->pose]));
      const auto cornerAt = [&](std::size_t at) {
        return transform.point(mesh.positions[mesh.indices[at]]);
      };
      for (std::size_t at = 0; at < mesh.indices.size(); at += 3)
        shadows.push_back({{cornerAt(at), cornerAt(at + 1), cornerAt(at + 2)}, false});
    }
  }
  return shadows;
}

}  // namespace bsp_to_glb::importers
