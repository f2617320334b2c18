
#include "bsp_to_glb/importers/quake/lights.hpp"

#include <fmt/core.h>
#include <glm/trigonometric.hpp>

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/light_styles.hpp"
#include "bsp_to_glb/game/quake_rules.hpp"
#include "bsp_to_glb/importers/quake/light_keys.hpp"

namespace bsp_to_glb::importers {
namespace {

using LightKind = level::Light::Kind;

/// Compilers halve a light's strength, and a sample of 128 shows a texture as it is.
constexpr float kFullStrength = 256;
/// GoldSrc's strength that shows a texture as it is, at the reference distance.
constexpr float kFullGoldSrcStrength = 200;

float linearOf(float strength) {
  return quakeLightToLinear(std::clamp(strength, 0.0F, kMostQuakeStrength) / kFullStrength);
}

/// The compilers' falloffs, by `delay`, cannot be had in glTF. This one agrees with them in the
/// middle of their reach.
void fitFalloff(const Entity& entity, float strength, level::Light& light) {
  const float wait = entity.number("wait") > 0 ? std::max(entity.number("wait"), 0.01F) : 1;
  constexpr float kMiddle = 1.5F;  // falloff units
  constexpr float kFaint = 16;
  float distance = kMiddle * kQuakeFalloffUnit;
  float range = kQuakeFalloffUnit * std::sqrt(strength / kFaint);
  float there = strength;
  switch (entity.integer("delay")) {
    case 1:  // 1/d
      there /= kMiddle;
      range *= 2;
      break;
    case 2:  // 1/d^2
      there /= kMiddle * kMiddle;
      break;
    case 3:  // none
    case 4:
      range *= 4;
      break;
    case 5:  // 1/(d+1)^2
      there /= (kMiddle + 1) * (kMiddle + 1);
      break;
    default:  // linear
      there /= 2;
      distance = strength / 2;
      range = strength;
  }
  const float references = distance / wait / level::Light::kReferenceDistance;
  light.brightness *= linearOf(there) * references * references;
  light.range = range / wait;
}

class LightFinder {
 public:
  explicit LightFinder(const game::EntityIndex& entities) : entities_(entities) {}

  level::Light read(const Entity& entity) const {
    level::Light light;
    light.origin = entity.vector("origin");
    light.hidden = game::startsDark(entity);
    const bool isGoldSrc = words(entity.text("_light")).size() >= 3;
    if (isGoldSrc) {
      readGoldSrc(entity, light);
    } else {
      readQuake(entity, light);
    }
    if (const Entity* target = targetOf(entity))
      light.direction = target->vector("origin") - light.origin;
    return light;
  }

 private:
  const Entity* targetOf(const Entity& entity) const {
    return entities_.firstNamed(entity.text("target"));
  }

  void readQuake(const Entity& entity, level::Light& light) const {
    const float strength = std::max(quakeStrengthOf(entity), 0.0F);
    light.brightness = srgbToLinear(quakeColourOf(entity));
    light.direction = quakeMangleOf(entity);
    if (entity.integer("_sun") != 0) {
      light.kind = LightKind::Directional;
      light.brightness *= linearOf(strength);
      return;
    }
    fitFalloff(entity, strength, light);
    if (entity.isA("light_spot")) {
      // Quake II's compiler aims it as a door, and takes half of its cone.
      light.kind = LightKind::Spot;
      light.direction = game::quakeDirectionOf(entity, game::Engine::Quake2);
      light.outerCone = glm::radians(entity.number("_cone", 10));
      light.innerCone = 0.8F * light.outerCone;
      return;
    }
    if (targetOf(entity) == nullptr && entity.text("mangle").empty()) return;
    const float cone = quakeConeOf(entity);
    light.kind = LightKind::Spot;
    light.outerCone = glm::radians(entity.number("_cone", cone / 2));
    light.innerCone = glm::radians(entity.number("_softangle", cone * 0.8F) / 2);
  }

  static void readGoldSrc(const Entity& entity, level::Light& light) {
    const std::vector<std::string_view> parts = words(entity.text("_light"));
    const float strength = parts.size() > 3 ? leadingFloat(parts[3]) : 255;
    light.brightness = srgbToLinear(saturate(entity.vector("_light") / 255.0F)) *
                       (std::clamp(strength, 0.0F, kMostQuakeStrength) / kFullGoldSrcStrength);
    const Vec3 angles = entity.vector("angles", {0, entity.number("angle"), 0});
    const float pitch = entity.number("pitch");
    light.direction = directionOfYawAndPitch(angles.y, pitch != 0 ? pitch : angles.x);
    if (entity.isA("light_environment") || entity.integer("_sky") != 0) {
      light.kind = LightKind::Directional;
    } else if (entity.isA("light_spot") || !entity.text("target").empty()) {
      light.kind = LightKind::Spot;
      light.innerCone = glm::radians(entity.number("_cone", 30));
      light.outerCone = std::max(light.innerCone, glm::radians(entity.number("_cone2")));
    }
  }

  const game::EntityIndex& entities_;
};

/// A light with one of these keys describes the sky's dome.
bool isLamp(const Entity& entity) {
  return isQuakeLight(entity) && entity.integer("_sunlight2") == 0 &&
         entity.integer("_sunlight3") == 0;
}

level::Light sunOf(const Entity& world) {
  return {.name = "sun",
          .kind = LightKind::Directional,
          .direction = quakeSunDirectionOf(world),
          .brightness = srgbToLinear(quakeColourOf(world, "_sunlight_color", "_sun_color")) *
                        linearOf(world.number("_sunlight"))};
}

/// glTF has no light from all sides. Three faint suns stand in for the sky dome and the minimum.
void addFillLight(const Entity& world, std::vector<level::Light>& lights) {
  constexpr float kPitch = -30;
  const float strength =
      world.number("_sunlight2") + world.number("_minlight", world.number("light"));
  const Vec3 colour = srgbToLinear(quakeColourOf(world, "_sunlight2_color", "_sunlight_color2"));
  for (const float yaw : {15.0F, 135.0F, 255.0F}) {
    lights.push_back({.name = fmt::format("fill_{}", yaw),
                      .kind = LightKind::Directional,
                      .direction = directionOfYawAndPitch(yaw, kPitch),
                      .brightness = colour * linearOf(strength)});
  }
}

}  // namespace

std::vector<level::Light> findQuakeLights(const game::EntityIndex& entities) {
  const LightFinder finder(entities);
  std::vector<level::Light> lights;
  for (const Entity& entity : entities.all()) {
    if (entity.isA("worldspawn")) {
      lights.push_back(sunOf(entity));
      addFillLight(entity, lights);
    }
    if (!isLamp(entity)) continue;
    lights.push_back(finder.read(entity));
    lights.back().name = fmt::format("{}_{}", entity.classname(), entities.indexOf(entity));
  }
  std::erase_if(lights, [](const level::Light& light) { return light.brightness == Vec3(0); });
  return lights;
}

}  // namespace bsp_to_glb::importers
