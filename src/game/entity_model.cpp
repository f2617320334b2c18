#include "bsp_to_glb/game/entity_model.hpp"

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/render_mode.hpp"
#include "bsp_to_glb/game/stock_models.hpp"

namespace bsp_to_glb::game {
namespace {

/// Many Quake mods use `mdl`.
std::string_view namedModelPath(const Entity& entity) {
  for (const char* key : {"model", "mdl"}) {
    const std::string_view path = trim(entity.text(key));
    for (const char* extension : {".mdl", ".md2", ".spr", ".sp2", ".bsp"}) {
      if (endsWithNoCase(path, extension)) return path;
    }
  }
  return {};
}

/// Each side's share of the light, as it is displayed, in the order of an ambient cube.
std::array<float, 6> shadingOfSides(float level, Engine engine) {
  if (engine == Engine::GoldSrc) return {0.7F, 0.7F, 0.7F, 0.7F, 1, 0.4F};
  if (engine == Engine::Quake2) return {1.7F, 0.8F, 1, 1, 1.7F, 0.8F};
  // Quake caps the light from all sides at 1, and that plus the light from +X at 1.5.
  const float ambient = 1 / std::max(level, 1.0F);
  return {1.5F / std::max(level, 0.75F), ambient, ambient, ambient, ambient, ambient};
}

}  // namespace

std::optional<EntityModel> modelOf(const Entity& entity, const EntityIndex& entities) {
  if (entity.brushModel() || entity.isA("worldspawn")) return std::nullopt;
  std::optional<EntityModel> model = stockModelOf(entity, entities);
  const std::string_view path = namedModelPath(entity);
  if (path.empty()) return model;

  if (!model) model.emplace();
  model->path = path;
  const auto read = [&](std::string_view key, std::uint32_t& value) {
    if (!entity.text(key).empty())
      value = static_cast<std::uint32_t>(std::max(entity.integer(key), 0));
  };
  read("skin", model->choice.skin);
  read("body", model->choice.body);
  read("sequence", model->choice.sequence);
  read("frame", model->choice.frame);
  if (!entity.text("frame").empty()) model->choice.frameNames = {};
  constexpr std::int32_t kSpriteStartsOn = 1;
  if (entities.engine() == Engine::GoldSrc && entity.isA("env_sprite"))
    model->waits = !entity.text("targetname").empty() && !entity.hasSpawnFlag(kSpriteStartsOn);
  return model;
}

Placement placementOfModel(Placement placement, const Entity& entity, Engine engine,
                           ModelType type) {
  constexpr float kLeastScale = 0.001F;
  constexpr float kMostScale = 1000;
  const float scale = entity.number("scale");
  const bool isScaled = engine != Engine::GoldSrc || type != ModelType::Skeletal;
  if (isScaled && scale > 0) placement.scale = Vec3(std::clamp(scale, kLeastScale, kMostScale));

  if (type == ModelType::FacingSprite) placement.angles = Vec3(0);
  if (type == ModelType::Skeletal || type == ModelType::Frames) {
    // Quake and GoldSrc pitch a model the other way from all else. Quake II does so for its roll.
    float& reversed = engine == Engine::Quake2 ? placement.angles.z : placement.angles.x;
    reversed = 0 - reversed;
  }
  return placement;
}

ModelRendering modelRenderingOf(const Entity& entity) {
  const RenderMode mode = renderModeOf(entity);
  const bool additive = mode == RenderMode::Additive || mode == RenderMode::Glow;
  ModelRendering rendering{.surface = {.opacity = quakeRenderingOf(entity).opacity,
                                       .additive = additive,
                                       .lit = !additive}};
  // Editors write black for "no colour", and the game reads it so.
  const Vec3 colour = entity.vector("rendercolor") / 255.0F;
  if (colour != Vec3(0))
    rendering.spriteColour = {toByte(colour.r), toByte(colour.g), toByte(colour.b)};
  return rendering;
}

lighting::LightProbe lightOfModel(const Vec3& floor, Engine engine) {
  constexpr float kDisplayGamma = 2.2F;
  const std::array<float, 6> shares =
      shadingOfSides(std::pow(brightestChannel(floor), 1 / kDisplayGamma), engine);
  lighting::LightProbe probe;
  for (std::size_t side = 0; side < shares.size(); ++side)
    probe.ambient[side] = floor * std::pow(shares[side], kDisplayGamma);
  return probe;
}

}  // namespace bsp_to_glb::game
