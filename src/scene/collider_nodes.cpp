#include "bsp_to_glb/scene/collider_nodes.hpp"

#include <algorithm>

namespace bsp_to_glb::scene {
namespace {

bool hasShape(const level::Collider& collider) {
  return !collider.triangles.empty() &&
         std::all_of(collider.positions.begin(), collider.positions.end(), isFinite<3, float>);
}

std::shared_ptr<const Geometry> geometryOf(const level::Collider& collider, float scale) {
  Geometry geometry;
  geometry.positions.reserve(collider.positions.size());
  for (const Vec3& position : collider.positions)
    geometry.positions.push_back(toGltfAxes(position) * scale);
  for (const geometry::Triangle& triangle : collider.triangles) {
    geometry.indices.insert(geometry.indices.end(), triangle.begin(), triangle.end());
  }
  return std::make_shared<const Geometry>(std::move(geometry));
}

}  // namespace

void addColliders(Scene& scene, std::span<const level::Collider> colliders, float scale) {
  Node group{.name = "collision", .role = "collision"};
  for (const level::Collider& collider : colliders) {
    if (!hasShape(collider)) continue;
    group.children.push_back(scene.nodes.size());
    scene.nodes.push_back({.name = collider.name + (collider.convex ? "-convcolonly" : "-colonly"),
                           .source = {.entityIndex = collider.entityIndex},
                           .mesh = scene.meshes.size()});
    const Primitive primitive{.geometry = geometryOf(collider, scale),
                              .material = scene.materials.size()};
    scene.meshes.push_back({.name = collider.name, .primitives = {primitive}});
  }
  if (group.children.empty()) return;
  scene.materials.push_back(
      {.name = "collision",
       .pbr = {.baseColour = {1, 0, 1, 0}, .alphaMode = level::AlphaMode::Mask}});
  scene.roots.front().nodes.push_back(scene.nodes.size());
  scene.nodes.push_back(std::move(group));
}

}  // namespace bsp_to_glb::scene
