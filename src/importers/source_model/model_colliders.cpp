#include "bsp_to_glb/importers/source_model/model_colliders.hpp"

#include <map>

#include <fmt/core.h>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/geometry/skinning.hpp"

namespace bsp_to_glb::importers::source {
namespace {

/// From each solid's space to the model's. A lone solid is in the model's already, and each of
/// several is in that of the bone that it is named after.
std::vector<Transform> placesOfSolids(const phy::Model& physics, std::span<const Bone> bones,
                                      const Pose& pose) {
  std::vector<Transform> places(physics.solids.size());
  if (places.size() <= 1) return places;
  const std::vector<Transform> skinning = geometry::skinningTransforms(bones, pose);
  std::map<std::string, Transform> byName;
  for (std::size_t i = 0; i < skinning.size(); ++i)
    byName.emplace(toLower(bones[i].name), skinning[i] * bones[i].inverseBind.rigidInverse());
  for (const phy::SolidKeys& keys : physics.keyData.solids) {
    const auto bone = byName.find(toLower(keys.name.value_or("")));
    const auto index = static_cast<std::size_t>(keys.index.value_or(-1));
    if (bone != byName.end() && index < places.size()) places[index] = bone->second;
  }
  return places;
}

}  // namespace

std::vector<level::Collider> modelColliders(const phy::Model& physics, std::span<const Bone> bones,
                                            const Pose& pose) {
  const std::vector<Transform> places = placesOfSolids(physics, bones, pose);
  std::vector<level::Collider> colliders;
  for (std::size_t index = 0; index < physics.solids.size(); ++index) {
    const phy::Solid& solid = physics.solids[index];
    for (std::size_t piece = 0; piece < solid.convexes.size(); ++piece) {
      const phy::Convex& convex = solid.convexes[piece];
      level::Collider collider{.name = fmt::format("solid_{}_{}", index, piece)};
      for (const Vec3& vertex :
           std::span(solid.vertices).subspan(convex.firstVertex, convex.vertexCount))
        collider.positions.push_back(places[index].point(vertex));
      for (const phy::Face& face :
           std::span(solid.faces).subspan(convex.firstFace, convex.faceCount))
        collider.triangles.push_back({face.indices[0], face.indices[2], face.indices[1]});
      colliders.push_back(std::move(collider));
    }
  }
  return colliders;
}

}  // namespace bsp_to_glb::importers::source
