#include "bsp_to_glb/importers/quake_bsp/colliders.hpp"

#include <utility>

#include <fmt/core.h>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/formats/quake/brushes.hpp"
#include "bsp_to_glb/formats/quake/point_hull.hpp"
#include "bsp_to_glb/importers/quake/quake2_bits.hpp"

namespace bsp_to_glb::importers {
namespace {

using level::Collider;
using level::Contents;

level::Look lookOfContents(std::uint32_t contents) {
  if ((contents & quake2::kContentsSolid) != 0) return level::Look::Opaque;
  if ((contents & quake2::kContentsWindow) != 0) return level::Look::Glass;
  return (contents & quake2::kContentsLava) != 0 ? level::Look::Lava : level::Look::Unseen;
}

std::vector<Collider> collidersOfBrushes(const std::vector<quake::Brush>& brushes) {
  std::vector<Collider> colliders;
  for (const quake::Brush& brush : brushes) {
    const bool stopsPlayers = (brush.contents & quake::kContentsStoppingPlayers) != 0;
    if (!stopsPlayers &&
        (brush.contents & (quake2::kContentsLiquid | quake2::kContentsLadder)) == 0)
      continue;
    std::vector<HalfSpace> sides;
    for (const Plane& side : brush.sides) {
      if (isFinite(Vec4(side.normal, side.distance))) sides.push_back({side.normal, side.distance});
    }
    Collider& collider = colliders.emplace_back(
        level::hullCollider(fmt::format("brush_{}", brush.index), geometry::buildHull(sides)));
    collider.stopsPlayers = stopsPlayers;
    collider.look = lookOfContents(brush.contents);
    if (!stopsPlayers) collider.contents = Contents::Water;
    if ((brush.contents & quake2::kContentsLadder) != 0) collider.contents = Contents::Ladder;
  }
  return colliders;
}

/// Cuts a model's box by the planes of its tree, and keeps the pieces that are filled.
class LeafCutter {
 public:
  explicit LeafCutter(const quake::Bsp& bsp) : tree_(quake::readPointHull(bsp)) {}

  std::vector<Collider> cut(const quake::Model& model) {
    // All space outside a sealed map is solid. This much of it is kept, as the outer walls.
    constexpr float kWallThickness = 32;
    const Box box = model.bounds.grown(kWallThickness);
    if (tree_.nodes.empty() || !(glm::length(box.size()) < limits::kQuakeCoordinate)) return {};
    const std::array sides = geometry::sidesOf(box);
    std::vector<Collider> colliders;
    std::vector<Cell> pending{{.child = model.rootNode, .sides = {sides.begin(), sides.end()}}};
    while (!pending.empty()) {
      const Cell cell = std::move(pending.back());
      pending.pop_back();
      sidePairs_.spend(cell.sides.size() * cell.sides.size());
      const std::optional<Contents> contents =
          cell.child < 0 ? contentsOf(cell.child) : std::nullopt;
      if (cell.child < 0 && !contents) continue;
      const geometry::Hull hull = geometry::buildHull(cell.sides);
      if (hull.faces.empty()) continue;
      if (!contents) {
        split(cell.child, hull, pending);
        continue;
      }
      Collider& collider =
          colliders.emplace_back(level::hullCollider(fmt::format("leaf_{}", made_++), hull));
      collider.contents = *contents;
      collider.stopsPlayers = contents == Contents::Solid;
      const std::int32_t leaf = tree_.leafContents[-(cell.child + 1)];
      if (leaf == quake::kLeafSky) collider.look = level::Look::Sky;
      if (leaf == quake::kLeafLava) collider.look = level::Look::Lava;
    }
    return colliders;
  }

 private:
  struct Cell {
    std::int32_t child = 0;
    std::vector<HalfSpace> sides;
  };

  std::optional<Contents> contentsOf(std::int32_t child) const {
    const std::int32_t contents = tree_.leafContents[-(child + 1)];
    if (contents == quake::kLeafSolid || contents == quake::kLeafSky) return Contents::Solid;
    const bool isLiquid = contents <= quake::kLeafWater && contents >= quake::kLeafLava;
    return isLiquid ? std::optional(Contents::Water) : std::nullopt;
  }

  void split(std::size_t index, const geometry::Hull& hull, std::vector<Cell>& pending) const {
    const quake::PointHull::Node node = tree_.nodes[index];
    const Plane plane = tree_.planes[node.plane];
    if (!isFinite(Vec4(plane.normal, plane.distance))) return;
    for (const int side : {1, 0}) {
      Cell cell{.child = node.children[side]};
      // Only the planes that touch the cell are handed on, so that a deep tree stays cheap.
      for (const geometry::BrushFaces::Face& face : hull.faces) cell.sides.push_back(face.plane);
      const double sign = side == 0 ? -1 : 1;
      cell.sides.push_back(
          {.normal = DVec3(plane.normal) * sign, .distance = plane.distance * sign});
      pending.push_back(std::move(cell));
    }
  }

  quake::PointHull tree_;
  /// It also ends a tree that loops.
  Budget sidePairs_{"pairs of the sides of leaves", limits::kLeafSidePairs(tree_.nodes.size())};
  std::size_t made_ = 0;
};

std::vector<std::vector<quake::Brush>> readFewBrushes(const quake::Bsp& bsp) {
  std::vector<std::vector<quake::Brush>> byModel = quake::readBrushes(bsp);
  std::vector<std::size_t> sideCounts;
  for (const std::vector<quake::Brush>& brushes : byModel) {
    for (const quake::Brush& brush : brushes) sideCounts.push_back(brush.sides.size());
  }
  geometry::requireFewSides(sideCounts);
  return byModel;
}

}  // namespace

std::vector<Collider> findQuakeColliders(const quake::Bsp& bsp, const game::Rules& rules,
                                         bool withLatent) {
  std::vector<std::vector<quake::Brush>> brushes;
  std::optional<LeafCutter> leaves;
  if (bsp.family == quake::Family::Quake2) {
    brushes = readFewBrushes(bsp);
  } else {
    leaves.emplace(bsp);
  }

  std::vector<Collider> colliders;
  std::vector<bool> taken(bsp.models.size());
  for (std::size_t index = 0; index < bsp.entities.size(); ++index) {
    const Entity& entity = bsp.entities[index];
    const std::size_t model = index == 0 ? 0 : entity.brushModel().value_or(UINT32_MAX);
    // Only the first entity that names a model gets its shapes.
    if (model >= taken.size() || taken[model]) continue;
    const std::optional<game::BrushRole> role = rules.roleOf(entity, withLatent);
    if (!role) continue;
    const std::optional<Contents> volume = role->volume;
    taken[model] = true;
    std::vector<Collider> own =
        leaves ? leaves->cut(bsp.models[model]) : collidersOfBrushes(brushes[model]);
    // Some compilers leave a trigger no shape, and the game goes by its box.
    if (own.empty() && volume)
      own.push_back(level::boxCollider(fmt::format("model_{}", model), rules.brushBounds(entity)));
    for (Collider& collider : own) {
      if (index != 0) collider.move(rules.placement(entity).transform());
      collider.entityIndex = index;
      collider.isLatent = role->isLatent;
      collider.contents = volume.value_or(collider.contents);
      collider.stopsPlayers = collider.stopsPlayers && !volume;
      colliders.push_back(std::move(collider));
    }
  }
  return colliders;
}

}  // namespace bsp_to_glb::importers
