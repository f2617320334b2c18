
#include "bsp_to_glb/importers/quake/lights.hpp"

#include <fmt/core.h>
#include <glm/trigonometric.hpp>

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/core/transform.hpp"
#include "bsp_to_glb/game/light_styles.hpp"
#include "bsp_to_glb/game/quake_rules.hpp"

namespace bsp_to_glb::importers {
namespace {

using LightKind = level::Light::Kind;

constexpr float kDefaultStrength = 300;
/// Compilers halve a light's strength, and a sample of 128 shows a texture as it is.
constexpr float kFullStrength = 256;
constexpr float kMaxStrength = 1e5F;
/// The distance at which the inverse falloffs give a light's own strength.
constexpr float kFalloffUnit = 128;
/// GoldSrc's strength that shows a texture as it is, at the reference distance.
constexpr float kFullGoldSrcStrength = 200;

float linearOf(float strength) {
  return quakeLightToLinear(std::clamp(strength, 0.0F, kMaxStrength) / kFullStrength);
}

/// Editors write 0 to 1, or 0 to 255.
Vec3 colourOf(const Vec3& written) {
  const float top = brightestChannel(written);
  return top > 0 ? srgbToLinear(saturate(top > 1 ? written / 255.0F : written)) : Vec3(1);
}

/// A positive pitch is upwards, unlike in `angles`.
Vec3 directionOf(float yaw, float pitch) {
  return forwardOf({-pitch, yaw, 0});
}

/// The compilers' falloffs, by `delay`, cannot be had in glTF. This one agrees with them in the
/// middle of their reach.
void fitFalloff(const Entity& entity, float strength, level::Light& light) {
  const float wait = entity.number("wait") > 0 ? std::max(entity.number("wait"), 0.01F) : 1;
  constexpr float kMiddle = 1.5F;  // falloff units
  constexpr float kFaint = 16;
  float distance = kMiddle * kFalloffUnit;
  float range = kFalloffUnit * std::sqrt(strength / kFaint);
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
    // ericw-tools also takes "r g b strength".
    const std::vector<std::string_view> parts = words(entity.text("light"));
    const bool hasColour = parts.size() == 4;
    const float written =
        hasColour ? leadingFloat(parts[3]) : entity.number("light", entity.number("_light"));
    const float strength =
        written == 0 ? kDefaultStrength : std::clamp(written, 0.0F, kMaxStrength);
    light.brightness = colourOf(hasColour ? entity.vector("light")
                                          : entity.vector("_color", entity.vector("color")));
    const Vec3 mangle = entity.vector("mangle", {0, -90, 0});
    light.direction = directionOf(mangle.x, mangle.y);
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
    constexpr float kDefaultCone = 40;
    const float cone = entity.number("angle") > 0 ? entity.number("angle") : kDefaultCone;
    light.kind = LightKind::Spot;
    light.outerCone = glm::radians(entity.number("_cone", cone / 2));
    light.innerCone = glm::radians(entity.number("_softangle", cone * 0.8F) / 2);
  }

  static void readGoldSrc(const Entity& entity, level::Light& light) {
    const std::vector<std::string_view> parts = words(entity.text("_light"));
    const float strength = parts.size() > 3 ? leadingFloat(parts[3]) : 255;
    light.brightness = srgbToLinear(saturate(entity.vector("_light") / 255.0F)) *
                       (std::clamp(strength, 0.0F, kMaxStrength) / kFullGoldSrcStrength);
    const Vec3 angles = entity.vector("angles", {0, entity.number("angle"), 0});
    const float pitch = entity.number("pitch");
    light.direction = directionOf(angles.y, pitch != 0 ? pitch : angles.x);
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

/// Some entities that are named like lights describe textures, shadows or the sky's dome instead.
bool isLamp(const Entity& entity) {
  return entity.isAnyOf("light*") && !entity.isAnyOf("light_surface light_shadow light_bounce") &&
         entity.text("_surface").empty() && entity.integer("_nostaticlight") == 0 &&
         entity.integer("_sunlight2") == 0 && entity.integer("_sunlight3") == 0;
}

level::Light sunOf(const Entity& world) {
  const Vec3 mangle = world.vector("_sunlight_mangle", world.vector("_sun_mangle", {0, -90, 0}));
  return {.name = "sun",
          .kind = LightKind::Directional,
          .direction = directionOf(mangle.x, mangle.y),
          .brightness = colourOf(world.vector("_sunlight_color", world.vector("_sun_color"))) *
                        linearOf(world.number("_sunlight"))};
}

/// glTF has no light from all sides. Three faint suns stand in for the sky dome and the minimum.
void addFillLight(const Entity& world, std::vector<level::Light>& lights) {
  constexpr float kPitch = -30;
  const float strength =
      world.number("_sunlight2") + world.number("_minlight", world.number("light"));
  const Vec3 colour = colourOf(world.vector("_sunlight2_color", world.vector("_sunlight_color2")));
  for (const float yaw : {15.0F, 135.0F, 255.0F}) {
    lights.push_back({.name = fmt::format("fill_{}", yaw),
                      .kind = LightKind::Directional,
                      .direction = directionOf(yaw, kPitch),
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
