#include "bsp_to_glb/game/entity_nodes.hpp"

#include <utility>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/game/motions.hpp"
#include "bsp_to_glb/game/source_rules.hpp"

namespace bsp_to_glb::game {

void addPoints(const Rules& rules, level::Level& level) {
  const EntityList& entities = rules.entities().all();
  std::vector<bool> hasNode(entities.size());
  for (const level::Node& node : level.nodes) {
    if (node.source.entityIndex) hasNode[*node.source.entityIndex] = true;
  }
  for (const Entity& entity : entities) {
    if (!entity.first("origin") || entity.brushModel() || entity.isA("worldspawn") ||
        rules.brushBounds(entity).size() != Vec3(0))
      continue;
    const bool isProp = rules.engine() == Engine::Source && !drawnModel(entity).empty();
    if (isProp && (hasNode[entities.indexOf(entity)] || !entity.isA("prop_door_rotating")))
      continue;
    level::Node node = rules.nodeOf(entity, level::Group::Points);
    node.hidden = false;
    if (isFinite(node.placement.origin) && isFinite(node.placement.angles))
      level.add(std::move(node));
  }
}

void addMotions(const Rules& rules, level::Level& level) {
  const StartInputs inputs(rules.entities());
  std::vector<bool> isDone(rules.entities().all().size());
  std::size_t waypoints = 0;
  // Points that coincide take time to follow, and give no waypoints.
  const Budget pathPoints("points that its trains pass; try --no-animations", limits::kWaypoints);
  for (level::Node& node : level.nodes) {
    if (node.source.entity == nullptr || !node.source.entityIndex ||
        isDone[*node.source.entityIndex])
      continue;
    isDone[*node.source.entityIndex] = true;
    node.motions =
        motionsOf(rules, inputs, *node.source.entity,
                  node.model ? level.models[node.model->model].bounds : Box(), pathPoints);
    for (const level::Motion& motion : node.motions) waypoints += motion.waypoints.size();
    if (waypoints > limits::kWaypoints)
      fail("its movers have over the limit of {} waypoints; try --no-animations",
           limits::kWaypoints);
  }
}

}  // namespace bsp_to_glb::game
