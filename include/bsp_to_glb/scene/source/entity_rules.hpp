#pragma once

#include <set>

#include "bsp_to_glb/scene/source/looks.hpp"

namespace bsp_to_glb::scene::source {

/// What the game does with each of a map's entities when the map starts.
class EntityRules {
 public:
  explicit EntityRules(const EntityList& entities);

  bool startsHidden(const Entity& entity) const;
  /// A node for it: named, placed, hidden if it starts so, and with its key-values.
  Part partFor(const Entity& entity, Role role) const;

 private:
  const EntityList& entities_;
  /// Lower-case names of entities that others keep out of sight; one may end in a wildcard.
  std::set<std::string, std::less<>> withheld_;
};

Tint tintOf(const Entity& entity);

/// The .mdl file that the game draws for it, or "".
std::string_view drawnModel(const Entity& entity);

}  // namespace bsp_to_glb::scene::source
