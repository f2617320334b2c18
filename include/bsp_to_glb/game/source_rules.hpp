#pragma once

#include "bsp_to_glb/game/rules.hpp"

namespace bsp_to_glb::game {

class SourceRules : public Rules {
 public:
  explicit SourceRules(const EntityList& entities);

  Placement placement(const Entity& entity) const override;
  bool isSeen(const Entity& entity) const override;
  float eyeHeight() const override { return 64; }

 private:
  /// For each entity, whether another keeps it out of sight.
  std::vector<bool> withheld_;
};

/// From a Source entity's `rendermode`, `rendercolor` and `renderamt`.
level::Tint tintOf(const Entity& entity);
/// The .mdl file that Source draws for an entity, or "".
std::string_view drawnModel(const Entity& entity);

}  // namespace bsp_to_glb::game
