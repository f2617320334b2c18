#pragma once

#include <optional>

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/game/rules.hpp"

namespace bsp_to_glb::game {

/// The rules of Quake, and of its two descendants where they differ: Quake II and GoldSrc. They are
/// those of a game for one player, at normal skill.
class QuakeRules final : public Rules {
 public:
  QuakeRules(const EntityList& entities, Engine engine, BrushShapes shapes);

  Placement builtPlacement(const Entity& entity) const override;
  bool isSeen(const Entity& entity) const override;
  bool isSolid(const Entity& entity) const override;
  bool isPresent(const Entity& entity) const override { return !isAbsent(entity); }
  float eyeHeight() const override { return engine() == Engine::GoldSrc ? 28 : 22; }

 private:
  bool isAbsent(const Entity& entity) const;
};

/// From `angles` and the older `angle`. Of the two, the later key counts.
Vec3 quakeAnglesOf(const Entity& entity, Engine engine);

/// The way in which a door or a button of those engines moves.
Vec3 quakeDirectionOf(const Entity& entity, Engine engine);

/// How an entity of those engines has its faces drawn.
struct QuakeRendering {
  float opacity = 1;
  bool additive = false;
  /// For the surface of a liquid brush. Compiled maps have a face for each side.
  bool doubleSided = false;
  bool lit = true;
  /// How fast its textures slide against their U, in repeats a second.
  float flow = 0;
  /// The same in texels a second, for those of GoldSrc's textures that are named "scroll".
  std::int32_t conveyorSpeed = 0;
  /// In sRGB. It replaces the texture.
  std::optional<std::array<std::uint8_t, 3>> flatColour;

  auto operator<=>(const QuakeRendering&) const = default;
};

QuakeRendering quakeRenderingOf(const Entity& entity);

}  // namespace bsp_to_glb::game
