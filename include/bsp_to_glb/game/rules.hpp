#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "bsp_to_glb/core/transform.hpp"
#include "bsp_to_glb/game/entity_index.hpp"
#include "bsp_to_glb/level/collider.hpp"
#include "bsp_to_glb/level/node.hpp"

namespace bsp_to_glb::game {

/// What only an importer can tell of an entity's brushes. Any thread may call.
struct BrushShapes {
  /// The box around them, from the entity's origin and before it is turned. Empty without brushes.
  std::function<Box(const Entity&)> bounds;
  /// In an editor's file, the centre of the brush that marks the origin, if there is one.
  std::function<std::optional<Vec3>(const Entity&)> pivot;
};

/// What an entity's brushes do to a player.
struct BrushRole {
  bool isSolid = false;
  std::optional<level::Contents> volume;
  /// As in `level::Collider`.
  bool isLatent = false;
};

/// What one engine does with a map's entities when the map starts. Compiled maps and editors'
/// files, nodes and colliders all ask here. Any thread may ask.
class Rules {
 public:
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;
  virtual ~Rules() = default;

  const EntityIndex& entities() const { return entities_; }
  Engine engine() const { return entities_.engine(); }

  /// Where the mapper put it, in the world, with its keys read as its class reads them.
  virtual Placement builtPlacement(const Entity& entity) const = 0;
  /// Where it is once it and its ancestors have gone to their starting places.
  Placement placement(const Entity& entity) const;
  /// Whether the game draws its brushes or its model.
  virtual bool isSeen(const Entity& entity) const = 0;
  /// Whether its brushes stop players.
  virtual bool isSolid(const Entity& entity) const = 0;
  /// Whether it is in the game at all. A template's member, for one, is not.
  virtual bool isPresent(const Entity& entity) const = 0;
  /// What its brushes do to a player, if it is a trigger, a ladder or a body of water.
  std::optional<level::Contents> volumeOf(const Entity& entity) const;
  // The same as two above, for a template's member too: that is what a copy of it starts as.
  virtual bool isSeenOnceSpawned(const Entity& entity) const { return isSeen(entity); }
  virtual bool isSolidOnceSpawned(const Entity& entity) const { return isSolid(entity); }
  /// Nothing if its brushes do nothing to players. With `withLatent`, that is so only if they never
  /// will, whatever the map's logic does.
  std::optional<BrushRole> roleOf(const Entity& entity, bool withLatent) const;
  /// Of a standing player, above the origin of the entity at which he starts.
  virtual float eyeHeight() const = 0;

  /// As in `BrushShapes`, but a point at the origin for an entity without brushes.
  Box brushBounds(const Entity& entity) const;
  /// A node for the entity: named, placed, and hidden unless it is seen.
  level::Node nodeOf(const Entity& entity, level::Group group) const;

 protected:
  Rules(const EntityList& entities, Engine engine, BrushShapes shapes)
      : entities_(entities, engine), shapes_(std::move(shapes)) {}

  Vec3 originOf(const Entity& entity) const;
  /// Call it at the end of the constructor of a final class.
  void findStartPlacements();

 private:
  std::optional<level::Contents> volumeOnceSpawned(const Entity& entity) const;
  void start(const Entity& entity);

  EntityIndex entities_;
  BrushShapes shapes_;
  /// Only of the entities that do not start where they were built.
  std::unordered_map<const Entity*, Placement> moved_;
};

/// `entities` must outlive the rules.
std::unique_ptr<const Rules> makeRules(const EntityList& entities, Engine engine,
                                       BrushShapes shapes);

/// Gives each node of an entity the node of its nearest ancestor that has one.
void linkParents(const EntityIndex& entities, std::vector<level::Node>& nodes);

/// `local`, which is in the space of `parent`, in the space around that.
Placement carriedBy(const Placement& parent, const Placement& local);
/// The reverse. A parent's scale does not reach its children.
Placement relativeTo(const Placement& parent, const Placement& world);

}  // namespace bsp_to_glb::game
