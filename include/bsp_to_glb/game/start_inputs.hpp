#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "bsp_to_glb/game/entity_index.hpp"

namespace bsp_to_glb::game {

/// The inputs that a Source map sends as it starts: those of its `logic_auto` entities, of the
/// points that its running trains pass, and of the relays that these trigger. Many fans and trains
/// are switched on that way.
class StartInputs {
 public:
  explicit StartInputs(const EntityIndex& entities);

  /// The parameter of the last input with one of these names, which spaces separate.
  std::optional<std::string_view> find(const Entity& receiver, std::string_view names) const;

 private:
  std::unordered_map<const Entity*, std::vector<Connection>> received_;
};

}  // namespace bsp_to_glb::game
