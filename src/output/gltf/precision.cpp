#include "bsp_to_glb/output/gltf/precision.hpp"

#include <algorithm>

namespace bsp_to_glb::output {
namespace {

/// In map units. It is what a float can tell apart at the edge of a Source map, so a corner that
/// lies on another face's edge stays as near to it as it was.
constexpr float kSurfaceStep = 1.0F / 800;
/// In map units. It is a fifth of the least lift of a layer over its base.
constexpr float kModelStep = 1.0F / 100;
/// A small model on its own is seen from near by, so it gets at least this many steps to its size.
constexpr float kStepsAcrossModel = 4096;

bool reachesBeyond(const scene::Mesh& mesh, float distance) {
  const auto isFar = [&](const Vec3& position) { return glm::length(position) > distance; };
  return std::any_of(mesh.primitives.begin(), mesh.primitives.end(),
                     [&](const scene::Primitive& primitive) {
                       const std::vector<Vec3>& positions = primitive.geometry->positions;
                       return std::any_of(positions.begin(), positions.end(), isFar);
                     });
}

}  // namespace

Precision choosePrecision(const scene::Scene& scene, float unitScale) {
  const bool isSmall =
      std::none_of(scene.meshes.begin(), scene.meshes.end(), [&](const scene::Mesh& mesh) {
        return reachesBeyond(mesh, kModelStep * kStepsAcrossModel * unitScale);
      });
  Precision precision{.surfaces = std::ilogb(kSurfaceStep * unitScale),
                      .models = std::ilogb((isSmall ? kSurfaceStep : kModelStep) * unitScale)};
  precision.ofMesh.assign(scene.meshes.size(), precision.surfaces);
  for (const scene::Node& node : scene.nodes) {
    if (node.mesh && (node.skin || !node.source.modelPath.empty()))
      precision.ofMesh[*node.mesh] = precision.models;
  }
  return precision;
}

}  // namespace bsp_to_glb::output
