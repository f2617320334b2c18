// The keys are those of env_projectedtexture.cpp and dynamiclight.cpp in the Source SDK.
#include "bsp_to_glb/importers/source/runtime_lights.hpp"

#include <algorithm>
#include <cmath>

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::importers::source {
namespace {

float positiveOr(const Entity& entity, std::string_view key, float fallback) {
  const float value = entity.number(key);
  return value > 0 ? std::min(value, 1e5F) : fallback;
}

level::Light aimedLight(const Entity& entity, const game::Rules& rules) {
  const Placement placement = rules.placement(entity);
  level::Light light{
      .name = fmt::format("{}_{}", entity.classname(), rules.entities().indexOf(entity)),
      .origin = placement.origin,
      .direction = forwardOf(placement.angles),
      .hidden = !rules.isSeen(entity)};
  if (const Entity* target = rules.entities().firstNamed(entity.text("target"))) {
    light.direction = unitOr(rules.placement(*target).origin - light.origin, light.direction);
  }
  return light;
}

level::Light projectedLight(const Entity& entity, const game::Rules& rules) {
  constexpr std::int32_t kEnabled = 1;
  // It falls off as 100 / distance. The inverse square meets that at 200 units.
  constexpr float kFitToInverseSquare = 2;
  const std::vector<std::string_view> colour = words(entity.text("lightcolor"));
  const float strength = colour.size() > 3 && leadingFloat(colour[3]) > 0
                             ? std::min(leadingFloat(colour[3]), 1e6F) / 255
                             : 1;
  level::Light light = aimedLight(entity, rules);
  light.kind = level::Light::Kind::Spot;
  light.brightness = srgbToLinear(saturate(entity.vector("lightcolor", Vec3(255)) / 255.0F)) *
                     strength * positiveOr(entity, "brightnessscale", 1) * kFitToInverseSquare;
  light.range = positiveOr(entity, "farz", 750);
  light.outerCone = glm::radians(positiveOr(entity, "lightfov", 45) / 2);
  light.innerCone = 0.8F * light.outerCone;
  light.hidden |= !entity.text("spawnflags").empty() && !entity.hasSpawnFlag(kEnabled);
  return light;
}

level::Light dynamicLight(const Entity& entity, const game::Rules& rules) {
  level::Light light = aimedLight(entity, rules);
  const float range = positiveOr(entity, "distance", 120);
  // About its own colour, half of the way out.
  const float references = range / 2 / level::Light::kReferenceDistance;
  light.brightness = saturate(entity.vector("_light", Vec3(255)) / 255.0F) *
                     std::exp2(std::clamp(entity.number("brightness"), -16.0F, 16.0F)) *
                     references * references;
  light.range = range;
  if (entity.number("_cone") <= 0) return light;
  light.kind = level::Light::Kind::Spot;
  light.outerCone = glm::radians(positiveOr(entity, "_cone", 0));
  light.innerCone = glm::radians(positiveOr(entity, "_inner_cone", 0));
  if (entity.number("pitch") != 0 && entity.text("target").empty()) {
    light.direction = forwardOf({-entity.number("pitch"), rules.placement(entity).angles.y, 0});
  }
  return light;
}

}  // namespace

void addRuntimeLights(std::vector<level::Light>& lights, const game::Rules& rules) {
  for (const Entity& entity : rules.entities().all()) {
    if (entity.isA("env_projectedtexture")) lights.push_back(projectedLight(entity, rules));
    if (entity.isA("light_dynamic")) lights.push_back(dynamicLight(entity, rules));
  }
}

}  // namespace bsp_to_glb::importers::source
