// The map's solids are drawn into a grid of columns, which leaves gaps of free height in each. A
// flood fill then spreads over the gaps from where players arrive, once for each way of moving.
#include "bsp_to_glb/game/reach.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::game {
namespace {

using geometry::ColumnField;

/// Of a player who ducks, in any of the games.
constexpr float kLeastHeadroom = 28;
/// Of a jump with the legs drawn up, and of a running one.
constexpr float kLeapHeight = 64;
constexpr float kLeapLength = 224;
constexpr float kStepHeight = 18;
/// The rise over the run.
constexpr float kSteepestFloor = 1.1F;
constexpr std::array<glm::ivec2, 4> kCompass{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

geometry::ColumnGrid columnsOver(const Box& bounds) {
  constexpr float kMostOnSide = 768;
  const Vec2 size = glm::max(Vec2(bounds.size()), Vec2(1));
  const float wanted =
      std::max(std::sqrt(size.x * size.y) / kMostOnSide, std::max(size.x, size.y) / 4096);
  // Maps are built on a grid of 16 units.
  const float side = 16 * std::ceil(wanted / 16);
  const Vec2 corner = (glm::floor(Vec2(bounds.min) / side) - 1.0F) * side;
  return {.corner = corner, .side = side, .size = glm::ivec2(size / side) + 4};
}

/// What stops a player, and the boxes within which he can rise.
struct Obstacles {
  std::vector<ColumnField::Solid> solids;
  std::vector<Box> climbs;
};

/// The box that a door or a lift sweeps as it goes up and down.
Box sweptBy(const level::Actor& actor, const Box& box) {
  const auto riseAt = [&](std::string_view end) {
    const auto found = actor.settings.find(end);
    return found == actor.settings.end() ? 0 : std::get<std::vector<float>>(found->second)[2];
  };
  Box swept = box;
  swept.min.z += std::min(riseAt("open"), riseAt("closed")) - riseAt("start");
  swept.max.z += std::max(riseAt("open"), riseAt("closed")) - riseAt("start");
  return swept;
}

Obstacles findObstacles(const level::Collision& collision, const level::Logic& logic) {
  constexpr float kThrowHeight = 512;
  Obstacles found;
  std::map<std::size_t, const level::Actor*> actors;
  for (const level::Actor& actor : logic.actors) {
    actors[actor.entityIndex] = &actor;
    if (actor.kind != "ladder") continue;
    const auto& ends = std::get<std::vector<float>>(actor.settings.at("ends"));
    Box& rail = found.climbs.emplace_back();
    for (const std::size_t at : {0, 3}) rail.add(Vec3(ends[at], ends[at + 1], ends[at + 2]));
  }
  for (const level::Collision::Body& body : collision.bodies) {
    const auto owner = actors.find(body.entityIndex.value_or(SIZE_MAX));
    const level::Actor* actor = owner != actors.end() ? owner->second : nullptr;
    const std::string_view kind = actor != nullptr ? actor->kind : "plain";
    for (const level::Collider& piece : collision.shapes[body.shape]) {
      Box box;
      for (const Vec3& position : piece.positions) box.add(body.transform.point(position));
      if (box.empty() || !isFinite(box.size())) continue;
      if (piece.contents == level::Contents::Water || piece.contents == level::Contents::Ladder)
        found.climbs.push_back(box);
      if (isOneOf(kind, {"push", "catapult"}))
        found.climbs.push_back({box.min, box.max + Vec3(0, 0, kThrowHeight)});
      if (!piece.stopsPlayers || (actor != nullptr && !(actor->solid && actor->present))) continue;
      // What opens, breaks or is switched off is in nobody's way, but one can stand on it.
      const bool isFloor = box.size().z < std::min(box.size().x, box.size().y);
      const bool moves = isOneOf(kind, {"door", "slider"});
      if (moves && std::min(box.size().x, box.size().y) >= 32)
        found.climbs.push_back(sweptBy(*actor, box));
      if (isFloor || !(moves || isOneOf(kind, {"breakable", "brush", "train", "rotator"})))
        found.solids.push_back({piece.positions, piece.triangles, body.transform, piece.convex});
    }
  }
  return found;
}

/// The starts, and where teleports lead.
std::vector<Vec3> findArrivals(const level::Logic& logic) {
  std::set<std::string> destinations;
  for (const level::Actor& actor : logic.actors) {
    if (actor.kind == "teleport")
      destinations.insert(toLower(std::get<std::string>(actor.settings.at("destination"))));
  }
  destinations.erase("");
  std::vector<Vec3> arrivals;
  for (const level::Actor& actor : logic.actors) {
    if (actor.kind == "start" || actor.kind == "teleporter" ||
        destinations.contains(toLower(actor.name)))
      arrivals.push_back(actor.placement.origin);
  }
  return arrivals;
}

/// Where the map has put things for players to take, hold or fight.
std::vector<Vec3> findPlacedItems(const EntityList& entities) {
  std::vector<Vec3> items;
  for (const Entity& entity : entities) {
    if (entity.isAnyOf("item_* weapon_* ammo_* key_* monster_* hostage_entity info_node "
                       "info_landmark team_control_point"))
      items.push_back(entity.vector("origin"));
  }
  return items;
}

class Explorer {
 public:
  explicit Explorer(Reach& reach) : reach_(reach), field_(reach.field) {}

  void addClimb(const Box& box) {
    const geometry::ColumnGrid& grid = field_.grid();
    const glm::ivec2 low = grid.columnAt(Vec2(box.min) - grid.side);
    const glm::ivec2 high = grid.columnAt(Vec2(box.max) + grid.side);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        for (const std::uint32_t gap : field_.gapsAt({x, y})) {
          if (field_[gap].floor > box.max.z || field_[gap].ceiling < box.min.z) continue;
          reach_.tops[gap] = std::max(reach_.tops[gap], std::min(box.max.z, field_[gap].ceiling));
        }
      }
    }
  }

  /// The gap at a point. A wall beside the point may fill its own column.
  std::optional<std::uint32_t> gapNear(const Vec3& point) const {
    constexpr float kKnee = 20;
    if (!isFinite(point)) return std::nullopt;
    const glm::ivec2 column = field_.grid().columnAt(point);
    for (const int dy : {0, -1, 1}) {
      for (const int dx : {0, -1, 1}) {
        if (const auto gap = gapAround(column + glm::ivec2(dx, dy), point.z + kKnee)) return gap;
      }
    }
    return std::nullopt;
  }

  /// Spreads from a gap to all that can be reached in this way.
  void explore(std::uint32_t from, Access access) {
    enter(from, access);
    while (!waiting_.empty()) {
      const std::uint32_t gap = waiting_.back();
      waiting_.pop_back();
      for (const glm::ivec2& way : kCompass) step(gap, way, access);
    }
  }

 private:
  std::optional<std::uint32_t> gapAround(const glm::ivec2& column, float height) const {
    for (const std::uint32_t gap : field_.gapsAt(column)) {
      if (field_[gap].floor <= height && height < field_[gap].ceiling) return gap;
    }
    return std::nullopt;
  }

  void enter(std::uint32_t gap, Access access) {
    if (reach_.access[gap] >= access) return;
    if (access != Access::ByAir && std::isinf(field_[gap].floor)) return;
    reach_.access[gap] = access;
    waiting_.push_back(gap);
  }

  void step(std::uint32_t from, const glm::ivec2& way, Access access) {
    const ColumnField::Gap& here = field_[from];
    const bool isSteep = here.slope > kSteepestFloor;
    const float stride =
        access == Access::OnFoot ? kStepHeight + 0.9F * field_.grid().side : kLeapHeight;
    const float highest = reach_.tops[from] + (isSteep ? 0 : std::min(stride, kLeapHeight));
    for (const std::uint32_t gap : field_.gapsAt(here.column + way)) {
      const ColumnField::Gap& there = field_[gap];
      const float sill = std::max(here.floor, there.floor);
      if (std::min(here.ceiling, there.ceiling) - sill < kLeastHeadroom) continue;
      if (access != Access::ByAir && sill > highest) continue;
      enter(gap, access);
      if (access == Access::ByLeaps && !isSteep && there.floor < here.floor - kLeapHeight)
        leap(here, way);
    }
  }

  void leap(const ColumnField::Gap& from, const glm::ivec2& way) {
    const glm::ivec2 across(-way.y, way.x);
    const int steps = static_cast<int>(kLeapLength / field_.grid().side) + 1;
    for (const int veer : {-2, -1, 0, 1, 2}) {
      for (int i = 1; i <= steps; ++i) {
        const auto gap =
            gapAround(from.column + way * i + across * (veer * i / 3), from.floor + kLeapHeight);
        if (!gap) break;
        enter(*gap, Access::ByLeaps);
      }
    }
  }

  Reach& reach_;
  const ColumnField& field_;
  std::vector<std::uint32_t> waiting_;
};

}  // namespace

Reach findReach(const level::Level& level, const EntityList& entities, const Box& bounds,
                ThreadPool& pool) {
  constexpr std::size_t kMostClimbs = 4096;
  const level::Logic logic = level.logic.value_or(level::Logic());
  Obstacles obstacles = findObstacles(level.collision, logic);
  Reach reach{.field = ColumnField(columnsOver(bounds), obstacles.solids, kLeastHeadroom, pool)};
  reach.access.resize(reach.field.size());
  for (std::size_t i = 0; i < reach.field.size(); ++i) reach.tops.push_back(reach.field[i].floor);
  Explorer explorer(reach);
  obstacles.climbs.resize(std::min(obstacles.climbs.size(), kMostClimbs));
  for (const Box& climb : obstacles.climbs) explorer.addClimb(climb);

  const std::vector<Vec3> items = findPlacedItems(entities);
  std::vector<Vec3> arrivals = findArrivals(logic);
  if (arrivals.empty()) arrivals = items;
  for (const Access access : {Access::ByAir, Access::ByLeaps, Access::OnFoot}) {
    for (const Vec3& arrival : arrivals) {
      if (const auto gap = explorer.gapNear(arrival)) explorer.explore(*gap, access);
    }
    // Some maps keep things in sealed rooms, to bring them out later.
    for (const Vec3& item : items) {
      const auto gap = explorer.gapNear(item);
      if (gap && reach.access[*gap] != Access::None) explorer.explore(*gap, access);
    }
  }
  return reach;
}

}  // namespace bsp_to_glb::game
