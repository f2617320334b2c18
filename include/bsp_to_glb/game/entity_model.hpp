#pragma once

#include "bsp_to_glb/game/quake_rules.hpp"

// The models and sprites that entities of Quake, Quake II and GoldSrc show when the map starts.
namespace bsp_to_glb::game {

/// The engines draw, turn and light each of these in its own way.
enum class ModelType : std::uint8_t { Skeletal, Frames, FacingSprite, OrientedSprite, Brushes };

/// Which of a model's looks is shown. Each format heeds what it has.
struct ModelChoice {
  std::uint32_t skin = 0;
  std::uint32_t body = 0;
  std::uint32_t sequence = 0;
  std::uint32_t frame = 0;
  /// Starts of names of frames, separated by spaces. The first that is found replaces `frame`.
  std::string_view frameNames;

  auto operator<=>(const ModelChoice&) const = default;
};

struct EntityModel {
  /// In the game, as it is written.
  std::string path;
  ModelChoice choice;
  bool fullbright = false;
  /// Whether it appears only when it is triggered.
  bool waits = false;
  /// Around its origin: the box with which it drops to the floor, if it does.
  std::optional<Box> fallsWith;
};

/// The model that the entity names, or else the one that the stock game gives its class.
std::optional<EntityModel> modelOf(const Entity& entity, const EntityIndex& entities);

/// The entity's placement, turned and scaled as the engine does for a model of that type.
Placement placementOfModel(Placement placement, const Entity& entity, Engine engine,
                           ModelType type);

struct ModelRendering {
  QuakeRendering surface;
  std::array<std::uint8_t, 3> spriteColour{255, 255, 255};  // sRGB
};

ModelRendering modelRenderingOf(const Entity& entity);

/// These engines light a whole model by the lightmap of the floor below it, and shade it from one
/// fixed direction. `floor` is linear.
lighting::LightProbe lightOfModel(const Vec3& floor, Engine engine);

}  // namespace bsp_to_glb::game
