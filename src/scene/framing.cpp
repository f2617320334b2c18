#include "bsp_to_glb/scene/framing.hpp"

#include <algorithm>

#include "bsp_to_glb/scene/view_variety.hpp"

namespace bsp_to_glb::scene {
namespace {

/// A stray vertex must not take the camera or the sky to infinity.
constexpr float kFarthest = 1e9F;

/// For a map without a player start: a view of all of it from above.
level::Viewpoint overview(const Box& bounds) {
  const float distance = std::clamp(glm::length(bounds.size()) * 0.6F, 64.0F, kFarthest);
  const Vec3 angles(40, 45, 0);
  const Vec3 forward = forwardOf(angles);
  return {.eye = bounds.centre() - forward * distance, .angles = angles};
}

struct VisibleBounds {
  Box map;
  Box skybox;
};

VisibleBounds measureVisible(const PreparedLevel& prepared) {
  const level::Level& level = prepared.level;
  std::vector<Box> local(level.nodes.size());
  for (const PreparedSurface& surface : prepared.surfaces)
    local[surface.stored->node].add(surface.mesh().bounds());

  VisibleBounds visible;
  for (const std::size_t index : prepared.nodes) {
    const level::Node& node = level.nodes[index];
    if (node.hidden || node.group == level::Group::Sky || node.group == level::Group::Points)
      continue;
    if (node.model) local[index].add(prepared.models.of(*node.model).bounds);
    const Transform transform = node.placement.transform();
    if (node.group == level::Group::Skybox) {
      visible.skybox.add((level.skyboxTransform * transform).bounds(local[index]));
    } else {
      visible.map.add(transform.bounds(local[index]));
    }
  }
  if (visible.map.empty()) visible.map.add(Vec3(0));
  return visible;
}

/// The player's start, unless he would see nothing there. Then it is the first that does of the
/// other ways to face, the map's other viewpoints, and a view from above.
level::Viewpoint chooseFirstView(const PreparedLevel& prepared, const Box& bounds) {
  constexpr float kGoodVariety = 0.3F;
  constexpr std::size_t kMostViewpoints = 8;
  const level::Level& level = prepared.level;
  if (!level.start) return overview(bounds);
  if (varietyOfView(prepared, *level.start) >= kLeastVariety) return *level.start;

  std::vector<level::Viewpoint> candidates;
  for (const float turn : {180.0F, 90.0F, -90.0F}) {
    candidates.push_back(*level.start);
    candidates.back().angles = {0, level.start->angles.y + turn, 0};
  }
  for (std::size_t i = 0; i < std::min(level.viewpoints.size(), kMostViewpoints); ++i)
    candidates.push_back(level.viewpoints[i]);
  candidates.push_back(overview(bounds));
  level::Viewpoint best = *level.start;
  float bestVariety = kLeastVariety;
  for (const level::Viewpoint& candidate : candidates) {
    const float variety = varietyOfView(prepared, candidate);
    if (variety > bestVariety) {
      best = candidate;
      bestVariety = variety;
    }
    if (bestVariety >= kGoodVariety) break;
  }
  return best;
}

}  // namespace

Framing frame(const PreparedLevel& prepared) {
  const auto [map, skybox] = measureVisible(prepared);
  const level::Viewpoint viewpoint = chooseFirstView(prepared, map);
  Box all = skybox;
  all.add(map);
  all.add(viewpoint.eye);

  // A sky is infinitely far. This is far enough that it hardly shifts as one walks, and near
  // enough that a viewer which frames the whole file still shows the map. Its horizon is at eye
  // height.
  const Vec3 centre(map.centre().x, map.centre().y, viewpoint.eye.z);
  const auto reach = [&](const Box& box) {
    const Vec3 extent = glm::max(box.max - centre, centre - box.min);
    return extent[largestAxis(extent)];
  };
  const float half = std::clamp(std::max(3 * reach(map), 1.1F * reach(all)), 1024.0F, kFarthest);
  return {.viewpoint = viewpoint,
          .sky = Transform::fromAngles(centre, Vec3(0), Vec3(half)),
          .span = 4 * half};
}

}  // namespace bsp_to_glb::scene
