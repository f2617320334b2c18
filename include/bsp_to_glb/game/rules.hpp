#pragma once

#include <memory>

#include "bsp_to_glb/game/entity_index.hpp"
#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::game {

/// What one engine does with a map's entities when the map starts. Compiled maps and editors'
/// files, nodes and colliders all ask here. Any thread may ask.
class Rules {
 public:
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;
  virtual ~Rules() = default;

  const EntityIndex& entities() const { return entities_; }

  /// Where it is, in the world.
  virtual Placement placement(const Entity& entity) const = 0;
  /// Whether the game draws its brushes or its model.
  virtual bool isSeen(const Entity& entity) const = 0;
  /// Whether its brushes stop players.
  virtual bool isSolid(const Entity& entity) const;
  /// Of a standing player, above the origin of the entity at which he starts.
  virtual float eyeHeight() const = 0;

  /// A node for the entity: named, placed, and hidden unless it is seen.
  level::Node nodeOf(const Entity& entity, level::Group group) const;

 protected:
  Rules(const EntityList& entities, Engine engine) : entities_(entities, engine) {}

 private:
  EntityIndex entities_;
};

/// `entities` must outlive the rules.
std::unique_ptr<const Rules> makeRules(const EntityList& entities, Engine engine);

/// Gives each node of an entity the node of its nearest ancestor that has one.
void linkParents(const EntityIndex& entities, std::vector<level::Node>& nodes);

}  // namespace bsp_to_glb::game
