#include "bsp_to_glb/scene/collider_nodes.hpp"

#include <algorithm>

#include <fmt/core.h>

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

std::string_view nameOf(level::Contents contents) {
  switch (contents) {
    case level::Contents::Solid:
      return "solid";
    case level::Contents::Ladder:
      return "ladder";
    case level::Contents::Water:
      return "water";
    case level::Contents::Trigger:
      return "trigger";
  }
  return {};
}

std::string nodeNameOf(const level::Collider& collider) {
  if (!collider.stopsPlayers) return fmt::format("{}_{}", nameOf(collider.contents), collider.name);
  return collider.name + (collider.convex ? "-convcolonly" : "-colonly");
}

}  // namespace

void addColliders(Scene& scene, std::span<const level::Collider> colliders, float scale) {
  Node solids{.name = "collision", .role = "collision"};
  Node volumes{.name = "volumes", .role = "volumes"};
  for (const level::Collider& collider : colliders) {
    if (!hasShape(collider)) continue;
    (collider.stopsPlayers ? solids : volumes).children.push_back(scene.nodes.size());
    scene.nodes.push_back(
        {.name = nodeNameOf(collider),
         .source = {.entityIndex = collider.entityIndex, .staticProp = collider.staticProp},
         .contents = nameOf(collider.contents),
         .mesh = scene.meshes.size()});
    const Primitive primitive{.geometry = geometryOf(collider, scale),
                              .material = scene.materials.size()};
    scene.meshes.push_back({.name = collider.name, .primitives = {primitive}});
  }
  if (solids.children.empty() && volumes.children.empty()) return;
  scene.materials.push_back(
      {.name = "collision",
       .pbr = {.baseColour = {1, 0, 1, 0}, .alphaMode = level::AlphaMode::Mask}});
  for (Node* group : {&solids, &volumes}) {
    if (group->children.empty()) continue;
    scene.roots.front().nodes.push_back(scene.nodes.size());
    scene.nodes.push_back(std::move(*group));
  }
}

}  // namespace bsp_to_glb::scene
