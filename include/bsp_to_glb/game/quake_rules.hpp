#pragma once

#include "bsp_to_glb/game/rules.hpp"

namespace bsp_to_glb::game {

/// The rules of Quake, and of its two descendants where they differ: Quake II and GoldSrc.
class QuakeRules : public Rules {
 public:
  QuakeRules(const EntityList& entities, Engine engine) : Rules(entities, engine) {}

  Placement placement(const Entity& entity) const override;
  bool isSeen(const Entity& entity) const override;
  float eyeHeight() const override { return entities().engine() == Engine::GoldSrc ? 28 : 22; }
};

/// How an entity of those engines has its faces drawn.
struct QuakeRendering {
  float opacity = 1;
  bool additive = false;
  /// For the surface of a liquid brush. Compiled maps have a face for each side.
  bool doubleSided = false;

  auto operator<=>(const QuakeRendering&) const = default;
};

QuakeRendering quakeRenderingOf(const Entity& entity);

}  // namespace bsp_to_glb::game
