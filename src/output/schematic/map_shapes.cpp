#include "bsp_to_glb/output/schematic/map_shapes.hpp"

#include <algorithm>
#include <set>

#include "bsp_to_glb/geometry/box_tree.hpp"

namespace bsp_to_glb::output {
namespace {

using level::Look;

MapShapes::Brush brushOf(const level::Collider& hull) {
  MapShapes::Brush brush{.look = hull.look};
  for (const Vec3& position : hull.positions) brush.bounds.add(position);
  for (const auto& [a, b, c] : hull.triangles) {
    const DVec3 corner = hull.positions[a];
    const DVec3 area =
        glm::cross(DVec3(hull.positions[b]) - corner, DVec3(hull.positions[c]) - corner);
    // A sliver's plane is not exact enough to cut by.
    if (glm::length(area) < 0.5) continue;
    const Vec3 normal = glm::normalize(area);
    const auto isAlike = [&](const Plane& side) {
      return glm::dot(side.normal, normal) > 0.99999F;
    };
    if (std::any_of(brush.sides.begin(), brush.sides.end(), isAlike)) continue;
    Plane& side = brush.sides.emplace_back(Plane{normal, -INFINITY});
    for (const Vec3& position : hull.positions)
      side.distance = std::max(side.distance, glm::dot(normal, position));
  }
  return brush;
}

bool encloses(const Box& outer, const Box& inner) {
  return glm::clamp(inner.min, outer.min, outer.max) == inner.min &&
         glm::clamp(inner.max, outer.min, outer.max) == inner.max;
}

class ShapeGatherer {
 public:
  ShapeGatherer(const Stage& stage, game::Engine engine) : stage_(stage), engine_(engine) {
    if (const std::optional<level::Logic>& logic = stage.level().logic) readActors(*logic);
    for (const Piece& piece : stage.pieces()) {
      if (piece.material == nullptr) shapes_.skyFaces = &piece;
      if (piece.group == level::Group::Skybox) skybox_.add(piece.bounds);
      if (!piece.isBackdrop() && piece.surface != nullptr && piece.material != nullptr)
        drawnEntities_.insert(entityOf(piece));
    }
    const Transform& enlargement = stage.level().skyboxTransform;
    // The sky camera is the point that the enlargement takes to the origin.
    if (enlargement != Transform()) skybox_.add(-enlargement.origin / enlargement.axes[0].x);
  }

  MapShapes gather(bool isCompiled) {
    const level::Collision& collision = stage_.level().collision;
    const bool isTree =
        isCompiled && (engine_ == game::Engine::Quake || engine_ == game::Engine::GoldSrc);
    for (const level::Collision::Body& body : collision.bodies) {
      const std::size_t first = shapes_.brushes.size();
      addBody(collision.shapes[body.shape], body.entityIndex);
      if (!isTree || body.entityIndex || first == shapes_.brushes.size()) continue;
      Box space;
      for (const MapShapes::Brush& brush : std::span(shapes_.brushes).subspan(first))
        space.add(brush.bounds);
      shapes_.openSpace = space;
    }
    for (const Piece& piece : stage_.pieces()) {
      if (!isBuilt(piece)) continue;
      shapes_.pieces.push_back(&piece);
      shapes_.bounds.add(piece.bounds);
    }
    dropSkyboxBrushes();
    if (isCompiled && engine_ == game::Engine::Quake2) findSkyBrushes();
    for (const MapShapes::Brush& brush : shapes_.brushes) {
      if (brush.look != Look::Sky) shapes_.bounds.add(brush.bounds);
    }
    return std::move(shapes_);
  }

 private:
  void readActors(const level::Logic& logic) {
    std::vector<std::pair<float, Vec3>> starts;
    for (const level::Actor& actor : logic.actors) {
      actors_[actor.entityIndex] = &actor;
      const auto number = [&](std::string_view key) {
        return std::get<float>(actor.settings.at(key));
      };
      if (actor.kind == "start")
        starts.emplace_back(number("rank"), actor.placement.origin + Vec3(0, 0, number("lift")));
      if (actor.kind != "ladder") continue;
      const auto& ends = std::get<std::vector<float>>(actor.settings.at("ends"));
      Box& rail = shapes_.ladders.emplace_back();
      for (const std::size_t at : {0, 3}) rail.add(Vec3(ends[at], ends[at + 1], ends[at + 2]));
    }
    std::stable_sort(starts.begin(), starts.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    for (const auto& [rank, feet] : starts) shapes_.starts.push_back(feet);
  }

  std::optional<std::size_t> entityOf(const Piece& piece) const {
    return stage_.level().nodes[piece.node].source.entityIndex;
  }

  const level::Actor* actorOf(std::optional<std::size_t> entity) const {
    const auto found = actors_.find(entity.value_or(SIZE_MAX));
    return found != actors_.end() && found->second->classname != "worldspawn" ? found->second
                                                                              : nullptr;
  }

  /// A door is left open, unless it is a floor.
  static bool standsIn(const level::Actor& actor, const std::vector<level::Collider>& shape) {
    constexpr float kLeastFloor = 56;
    Box box;
    for (const level::Collider& hull : shape) {
      for (const Vec3& position : hull.positions) box.add(position);
    }
    const float narrower = std::min(box.size().x, box.size().y);
    const bool isFloor = narrower >= kLeastFloor && narrower > box.size().z;
    return actor.present && actor.solid &&
           (isFloor || !isOneOf(actor.kind, {"door", "slider", "button"}));
  }

  void addBody(const std::vector<level::Collider>& shape, std::optional<std::size_t> entity) {
    if (shape.empty() || shape.front().isOfProp) return;
    const level::Actor* actor = actorOf(entity);
    const bool stands =
        actor == nullptr || (drawnEntities_.contains(entity) && standsIn(*actor, shape));
    if (stands) builtEntities_.insert(entity);
    const Box world{Vec3(-kWorldReach), Vec3(kWorldReach)};
    for (const level::Collider& hull : shape) {
      if (!hull.convex || hull.contents == level::Contents::Trigger) continue;
      MapShapes::Brush brush = brushOf(hull);
      if (brush.sides.size() < 4 || !encloses(world, brush.bounds)) continue;
      if (hull.contents == level::Contents::Ladder) shapes_.ladders.push_back(brush.bounds);
      const bool isLiquid = hull.contents == level::Contents::Water;
      if (isLiquid && brush.look != Look::Lava) brush.look = Look::Water;
      const bool isWall = stands && hull.stopsPlayers && brush.look != Look::Unseen;
      if (isLiquid ? !hull.isLatent : isWall) shapes_.brushes.push_back(std::move(brush));
    }
  }

  bool isBuilt(const Piece& piece) const {
    constexpr float kSmallestProp = 20;
    if (piece.material == nullptr || piece.isBackdrop() || piece.isDecal() ||
        piece.group == level::Group::Details)
      return false;
    const level::Actor* actor = actorOf(entityOf(piece));
    if (piece.surface != nullptr)
      return actor == nullptr ? piece.surface->vertexLight.empty()
                              : builtEntities_.contains(entityOf(piece));
    // Items, monsters and shafts of light are no part of a building.
    const level::NodeSource& source = stage_.level().nodes[piece.node].source;
    return glm::length(piece.bounds.size()) >= kSmallestProp &&
           (actor == nullptr || actor->kind != "door") &&
           (source.entity == nullptr ||
            source.entity->isAnyOf("prop_* misc_* cycler* env_model")) &&
           (piece.alphaMode() != level::AlphaMode::Blend || piece.material->base.lit);
  }

  /// Drops the brushes near the 3D skybox, or far from the map, that touch nothing which is built.
  void dropSkyboxBrushes() {
    // In map units.
    constexpr float kNearby = 1024;
    constexpr float kTouchWithinMap = 128;
    constexpr float kTouchOutsideMap = 32;
    if (skybox_.empty()) return;
    std::vector<geometry::BoxTree::Item> items;
    items.reserve(shapes_.pieces.size());
    for (const Piece* piece : shapes_.pieces) items.push_back({piece->bounds.grown(1)});
    const geometry::BoxTree built(std::move(items));
    std::vector<std::uint32_t> touched;
    std::erase_if(shapes_.brushes, [&](const MapShapes::Brush& brush) {
      if (!brush.bounds.touches(skybox_.grown(kNearby)) &&
          brush.bounds.touches(shapes_.bounds.grown(kNearby)))
        return false;
      const float margin =
          encloses(shapes_.bounds, brush.bounds) ? kTouchWithinMap : kTouchOutsideMap;
      built.findTouching(brush.bounds.grown(margin), touched);
      return touched.empty();
    });
  }

  /// Quake 2's brushes of sky are plain solids, and are known by the faces of sky on them.
  void findSkyBrushes() {
    if (shapes_.skyFaces == nullptr) return;
    std::vector<geometry::BoxTree::Item> items;
    for (std::uint32_t i = 0; i < shapes_.brushes.size(); ++i)
      items.push_back({shapes_.brushes[i].bounds, i});
    const geometry::BoxTree tree(std::move(items));
    std::vector<std::uint32_t> touched;
    for (std::size_t i = 0; i < shapes_.skyFaces->triangleCount(); ++i) {
      const auto [a, b, c] = shapes_.skyFaces->corners(i);
      const Vec3 behind = (a + b + c) / 3.0F - unitOr(glm::cross(b - a, c - a), Vec3(0));
      tree.findTouching({behind, behind}, touched);
      for (const std::uint32_t index : touched) {
        MapShapes::Brush& brush = shapes_.brushes[index];
        const auto isBehind = [&](const Plane& side) { return side.heightOf(behind) < 0; };
        if (std::all_of(brush.sides.begin(), brush.sides.end(), isBehind)) brush.look = Look::Sky;
      }
    }
  }

  const Stage& stage_;
  game::Engine engine_;
  MapShapes shapes_;
  Box skybox_;
  std::map<std::size_t, const level::Actor*> actors_;
  std::set<std::optional<std::size_t>> drawnEntities_;
  std::set<std::optional<std::size_t>> builtEntities_;
};

}  // namespace

MapShapes gatherShapes(const Stage& stage, game::Engine engine, bool isCompiled) {
  return ShapeGatherer(stage, engine).gather(isCompiled);
}

}  // namespace bsp_to_glb::output
