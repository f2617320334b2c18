#pragma once

#include <unordered_map>

#include "bsp_to_glb/formats/entities/connections.hpp"
#include "bsp_to_glb/formats/entities/entities.hpp"

namespace bsp_to_glb::game {

enum class Engine : std::uint8_t { Source, GoldSrc, Quake, Quake2 };

/// Finds a map's entities by the names that they call each other. Source ignores letter case in
/// names, and the older engines do not. Any thread may ask.
class EntityIndex {
 public:
  struct Parent {
    const Entity* entity = nullptr;
    /// The point on the parent's model, or empty.
    std::string_view attachment;
  };
  struct Output {
    std::string_view name;
    Connection connection;
  };

  /// `entities` must outlive this.
  EntityIndex(const EntityList& entities, Engine engine);

  const EntityList& all() const { return entities_; }
  Engine engine() const { return engine_; }
  std::size_t indexOf(const Entity& entity) const { return entities_.indexOf(entity); }

  /// Those whose `targetname` is `name`, in the map's order. An empty name finds none.
  std::span<const Entity* const> named(std::string_view name) const;
  /// The first of those, or null.
  const Entity* firstNamed(std::string_view name) const;
  /// Like `named`, but in Source a `*` stands for the rest of a name. Those are sorted by name.
  std::span<const Entity* const> matching(std::string_view pattern) const;

  /// From `parentname`, which only Source has. Of a loop of parents, one has none.
  Parent parentOf(const Entity& entity) const;
  /// Its sound connections, in the map's order.
  static std::vector<Output> outputsOf(const Entity& entity);

 private:
  std::string keyOf(std::string_view name) const;
  void findParents();

  const EntityList& entities_;
  Engine engine_;
  // Side by side, and sorted by name.
  std::vector<std::string> names_;
  std::vector<const Entity*> byName_;
  std::unordered_map<const Entity*, Parent> parents_;
};

}  // namespace bsp_to_glb::game
