#include "bsp_to_glb/importers/editor/brush_shapes.hpp"

#include <algorithm>
#include <memory>
#include <unordered_map>

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/geometry/brush.hpp"
#include "bsp_to_glb/importers/quake/quake2_bits.hpp"

namespace bsp_to_glb::importers {
namespace {

struct EntityBrushes {
  std::optional<Vec3> pivot;
  std::vector<const editor::Brush*> others;
};

}  // namespace

bool marksOrigin(const editor::EditorMap& map, const editor::Brush& brush) {
  if (brush.sideCount == 0) return false;
  const editor::Side& side = map.sidesOf(brush).front();
  const std::string_view name = map.textures[side.texture];
  return (side.contents & quake2::kContentsOrigin) != 0 ||
         matchesAnyOf(name.substr(name.find_last_of('/') + 1), "origin toolsorigin");
}

Box boundsOf(std::span<const editor::Side> sides) {
  std::vector<HalfSpace> planes;
  planes.reserve(sides.size());
  for (const editor::Side& side : sides) planes.push_back(side.plane);
  const geometry::Hull hull = geometry::buildHull(planes);
  return hull.faces.empty() ? Box() : hull.bounds;
}

game::BrushShapes brushShapesOf(const editor::EditorMap& map) {
  std::vector<std::size_t> sideCounts;
  sideCounts.reserve(map.brushes.size());
  for (const editor::Brush& brush : map.brushes) sideCounts.push_back(brush.sideCount);
  geometry::requireFewSides(sideCounts);

  const auto byEntity = std::make_shared<std::unordered_map<const Entity*, EntityBrushes>>();
  for (const editor::Brush& brush : map.brushes) {
    const Entity& entity = map.entities[brush.entity];
    if (editor::joinsWorld(entity)) continue;
    EntityBrushes& own = (*byEntity)[&entity];
    if (!marksOrigin(map, brush)) {
      own.others.push_back(&brush);
    } else if (const Box marker = boundsOf(map.sidesOf(brush)); !marker.empty()) {
      own.pivot = marker.centre();
    }
  }
  for (auto& [entity, own] : *byEntity) {
    if (!own.pivot)
      own.pivot = glm::clamp(DVec3(entity->vector("origin")), -limits::kEditorCoordinate,
                             limits::kEditorCoordinate);
  }

  const auto pivot = [byEntity](const Entity& entity) {
    const auto found = byEntity->find(&entity);
    return found != byEntity->end() ? found->second.pivot : std::nullopt;
  };
  const auto bounds = [byEntity, &map](const Entity& entity) {
    Box all;
    const auto found = byEntity->find(&entity);
    if (found == byEntity->end()) return all;
    for (const editor::Brush* brush : found->second.others) all.add(boundsOf(map.sidesOf(*brush)));
    return Transform{.origin = -found->second.pivot.value_or(Vec3(0))}.bounds(all);
  };
  return {.bounds = bounds, .pivot = pivot};
}

}  // namespace bsp_to_glb::importers
