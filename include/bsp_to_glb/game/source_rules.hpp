#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/level/material.hpp"

namespace bsp_to_glb::game {

/// The rules of the Source SDK's games, at the highest quality settings.
class SourceRules final : public Rules {
 public:
  SourceRules(const EntityList& entities, BrushShapes shapes);

  Placement builtPlacement(const Entity& entity) const override;
  bool isSeen(const Entity& entity) const override;
  bool isSolid(const Entity& entity) const override;
  bool isPresent(const Entity& entity) const override;
  bool isSeenOnceSpawned(const Entity& entity) const override;
  bool isSolidOnceSpawned(const Entity& entity) const override;
  float eyeHeight() const override { return 64; }

 private:
  enum class Presence : std::uint8_t { Spawned, Covered, Template };

  /// For each entity, what others do to it.
  std::vector<Presence> presence_;
};

/// Whether something is drawn only at lower settings than the highest, or at none. The levels are
/// the least and greatest of the CPU and then of the GPU, each plus 1, or 0 for no bound.
bool isForOtherQuality(const std::array<std::int32_t, 4>& levels);

/// From a Source entity's `rendermode`, `rendercolor` and `renderamt`.
level::Tint tintOf(const Entity& entity);

/// The .mdl file that Source draws for an entity, or "".
std::string_view drawnModel(const Entity& entity);

/// The values of a prop's `solid`.
enum class PropSolidity : std::int32_t { None = 0, Box = 2, OrientedBox = 3, Physics = 6 };

/// How the model of an entity stops players.
PropSolidity solidityOfModel(const Rules& rules, const Entity& entity);

/// The same once it has been spawned, and its collision switched on.
PropSolidity shapeOfModel(const Entity& entity);

/// The one that the game uses, or null.
const Entity* findSkyCamera(const EntityList& entities);
/// Moves and scales the 3D skybox around that camera into place.
Transform skyboxTransformOf(const Entity& camera);

}  // namespace bsp_to_glb::game
