#include "bsp_to_glb/importers/vmf/skybox.hpp"

#include <algorithm>
#include <map>

#include "bsp_to_glb/game/player_start.hpp"
#include "bsp_to_glb/game/source_rules.hpp"
#include "bsp_to_glb/geometry/polygon.hpp"
#include "bsp_to_glb/importers/editor/brush_shapes.hpp"

namespace bsp_to_glb::importers::source {
namespace {

bool holdsPoint(const Box& box, const Vec3& point) {
  return box.touches({.min = point, .max = point});
}

std::vector<Box> skyBrushBounds(const editor::EditorMap& map,
                                const std::function<bool(const editor::Side&)>& isSky) {
  std::vector<Box> all;
  for (const editor::Brush& brush : map.brushes) {
    const std::span<const editor::Side> sides = map.sidesOf(brush);
    if (std::any_of(sides.begin(), sides.end(), isSky)) all.push_back(boundsOf(sides));
  }
  return all;
}

/// The first of `boxes` along an axis from `from`; empty if there is none.
Box firstAlong(const std::vector<Box>& boxes, const Vec3& from, int axis, bool upwards) {
  Box ray{.min = from, .max = from};
  (upwards ? ray.max : ray.min)[axis] = upwards ? INFINITY : -INFINITY;
  const auto distanceTo = [&](const Box& box) {
    return upwards ? box.min[axis] - from[axis] : from[axis] - box.max[axis];
  };
  Box first;
  for (const Box& box : boxes) {
    if (box.touches(ray) && (first.empty() || distanceTo(box) < distanceTo(first))) first = box;
  }
  return first;
}

/// Empty unless there is sky on all four sides of the camera.
Box findRoom(const std::vector<Box>& skyBrushes, const Vec3& camera) {
  Box room;
  for (const int axis : {0, 1}) {
    for (const bool upwards : {false, true}) {
      const Box wall = firstAlong(skyBrushes, camera, axis, upwards);
      if (wall.empty()) return {};
      room.add(wall);
    }
  }
  // The floor is often no sky brush, and then the next one down belongs to the map itself.
  for (const bool upwards : {false, true}) {
    const Box lid = firstAlong(skyBrushes, camera, 2, upwards);
    if (!lid.empty() && lid.touches(room.grown(1))) room.add(lid);
  }
  // That takes in the top of such a floor.
  constexpr float kFloorDepth = 16;
  room.min.z -= kFloorDepth;
  return room;
}

/// The game draws the skybox behind everything, and a viewer would draw it through the map's rooms.
void cutAway(geometry::Mesh& mesh, const Box& box) {
  if (!mesh.bounds().touches(box)) return;
  for (const geometry::Triangle& triangle : std::exchange(mesh.triangles, {})) {
    geometry::Polygon rest = polygonOf(mesh, triangle);
    Box bounds;
    for (const geometry::Vertex& vertex : rest) bounds.add(vertex.position);
    if (!bounds.touches(box)) {
      mesh.triangles.push_back(triangle);
      continue;
    }
    for (int side = 0; side < 6 && !rest.empty(); ++side) {
      const int axis = side / 2;
      const auto outside = [&](const geometry::Vertex& vertex) {
        return side % 2 == 0 ? box.min[axis] - vertex.position[axis]
                             : vertex.position[axis] - box.max[axis];
      };
      append(mesh, geometry::clip(rest, outside));
      rest = geometry::clip(rest, [&](const geometry::Vertex& vertex) { return -outside(vertex); });
    }
  }
}

/// Returns the box around the part of the world that stays.
Box regroup(level::Level& level, const Box& room) {
  Box rest;
  std::map<std::size_t, std::size_t> twins;
  for (level::Node& node : level.nodes) {
    if (node.model && holdsPoint(room, node.placement.origin)) node.group = level::Group::Skybox;
  }
  for (level::Surface& surface : level.surfaces) {
    level::Node& node = level.nodes[surface.node];
    const Box bounds = node.placement.transform().bounds(surface.mesh.bounds());
    if (bounds.empty() || node.group == level::Group::Sky) continue;
    if (!holdsPoint(room, bounds.centre())) {
      if (node.group == level::Group::World) rest.add(bounds);
    } else if (node.group != level::Group::World) {
      node.group = level::Group::Skybox;
    } else {
      const auto [twin, isNew] = twins.try_emplace(surface.node, level.nodes.size());
      if (isNew)
        level.add(
            level::Node{.name = node.name, .group = level::Group::Skybox, .source = node.source});
      surface.node = twin->second;
    }
  }
  return rest;
}

}  // namespace

void separateSkybox(level::Level& level, const editor::EditorMap& map,
                    const std::function<bool(const editor::Side&)>& isSky, bool keep) {
  const Entity* camera = game::findSkyCamera(map.entities);
  if (camera == nullptr) return;
  const Box room = findRoom(skyBrushBounds(map, isSky), camera->vector("origin"));
  const std::optional<level::Viewpoint> start = game::findPlayerStart(map.entities, 0);
  if (room.empty() || (start && holdsPoint(room, start->eye))) return;

  const Box rest = regroup(level, room);
  level.skyboxTransform = game::skyboxTransformOf(*camera);
  std::erase_if(level.lights, [&](const level::Light& light) {
    return light.kind != level::Light::Kind::Directional && holdsPoint(room, light.origin);
  });
  for (level::Node& node : level.nodes) {
    if (node.group == level::Group::Skybox && !keep) node.model.reset();
  }
  // A little larger, so that ground level with the map's own goes too, and does not flicker.
  const float scale = glm::length(level.skyboxTransform.axes[0]);
  const Transform toSkybox =
      Transform::fromAngles(camera->vector("origin"), Vec3(0), Vec3(1 / scale));
  const Box covered =
      rest.empty()
          ? rest
          : toSkybox.bounds({.min = rest.min - Vec3(0, 0, 2), .max = rest.max + Vec3(0, 0, 2)});
  for (level::Surface& surface : level.surfaces) {
    const level::Node& node = level.nodes[surface.node];
    if (node.group != level::Group::Skybox) continue;
    if (!keep) surface.mesh = {};
    if (node.placement == Placement() && !covered.empty()) cutAway(surface.mesh, covered);
  }
}

}  // namespace bsp_to_glb::importers::source
