#include "bsp_to_glb/importers/quake_bsp/colliders.hpp"

#include <utility>

#include "bsp_to_glb/formats/quake/brushes.hpp"

namespace bsp_to_glb::importers {

std::vector<level::Collider> findQuake2Colliders(const quake::Bsp& bsp, const game::Rules& rules) {
  std::vector<std::vector<quake::Brush>> byModel = quake::readBrushes(bsp);
  std::vector<std::size_t> sideCounts;
  for (const std::vector<quake::Brush>& brushes : byModel) {
    for (const quake::Brush& brush : brushes) sideCounts.push_back(brush.sides.size());
  }
  geometry::requireFewSides(sideCounts);

  std::vector<level::Collider> colliders;
  for (std::size_t index = 0; index < bsp.entities.size(); ++index) {
    const Entity& entity = bsp.entities[index];
    const std::size_t model = index == 0 ? 0 : entity.brushModel().value_or(UINT32_MAX);
    if (model >= byModel.size() || !rules.isSolid(entity)) continue;
    const Transform transform = index == 0 ? Transform() : rules.placement(entity).transform();
    // Only the first entity that names a model gets its brushes.
    const std::vector<quake::Brush> brushes = std::exchange(byModel[model], {});
    for (const quake::Brush& brush : brushes) {
      if ((brush.contents & quake::kContentsStoppingPlayers) == 0) continue;
      std::vector<HalfSpace> sides;
      for (const Plane& side : brush.sides) {
        if (isFinite(Vec4(side.normal, side.distance)))
          sides.push_back({side.normal, side.distance});
      }
      level::Collider collider =
          level::hullCollider(fmt::format("brush_{}", brush.index), geometry::buildHull(sides));
      for (Vec3& position : collider.positions) position = transform.point(position);
      collider.entityIndex = index;
      colliders.push_back(std::move(collider));
    }
  }
  return colliders;
}

}  // namespace bsp_to_glb::importers
