#include "bsp_to_glb/importers/vmf/lights.hpp"

#include <utility>

#include <glm/exponential.hpp>
#include <glm/trigonometric.hpp>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/light_styles.hpp"
#include "bsp_to_glb/importers/source/world_lights.hpp"

namespace bsp_to_glb::importers::source {
namespace {

using lighting::Emitter;

/// As a compile with HDR light reads it. Editors write negative numbers for "as without HDR".
Vec3 readIntensity(const Entity& light, const std::string& key = "_light") {
  const std::string_view hdr = trim(light.text(key + "HDR"));
  const bool hasOwn = !hdr.empty() && hdr.find('-') == std::string_view::npos;
  return readBrightness(hasOwn ? hdr : light.text(key)) *
         std::clamp(light.number(key + "scaleHDR", 1), 0.0F, 1e6F);
}

/// Unlike any other entity's, a light's pitch counts upwards.
Vec3 readDirection(const Entity& light, const game::EntityIndex& entities) {
  const Entity* target = entities.firstNamed(light.text("target"));
  if (target != nullptr)
    return unitOr(target->vector("origin") - light.vector("origin"), {0, 0, -1});
  const Vec3 angles = light.vector("angles");
  const float pitch = light.number("pitch") != 0 ? light.number("pitch") : angles.x;
  return forwardOf({-pitch, light.number("angle") != 0 ? light.number("angle") : angles.y, 0});
}

/// Brightness is stated at 100 units, or at half strength at `_fifty_percent_distance`.
void setFalloff(Emitter& light, const Entity& entity) {
  const auto number = [&](std::string_view key) {
    return std::clamp(entity.number(key), 0.0F, 1e6F);
  };
  light.radius = number("_distance");
  if (const float half = number("_fifty_percent_distance"); half >= 1) {
    light.attenuation = {1, 0, 1 / (half * half)};
    return;
  }
  light.attenuation = {number("_constant_attn"), number("_linear_attn"), number("_quadratic_attn")};
  if (light.attenuation == Vec3(0)) light.attenuation.x = 1;
  light.intensity *= glm::dot(light.attenuation, Vec3(1, 100, 100 * 100));
}

void setCone(Emitter& light, const Entity& entity) {
  const float inner = entity.number("_inner_cone") > 0 ? entity.number("_inner_cone") : 10;
  const auto cosine = [](float degrees) {
    return std::cos(glm::radians(std::min(degrees, 90.0F)));
  };
  light.innerCosine = cosine(inner);
  light.outerCosine = cosine(std::max(entity.number("_cone"), inner));
  light.exponent = 1;
}

std::optional<Emitter::Kind> kindOf(const Entity& entity) {
  if (entity.isAnyOf("light light_rt")) return Emitter::Kind::Point;
  if (entity.isAnyOf("light_spot light_rt_spot")) {
    const bool shinesAllRound =
        entity.number("_inner_cone") == 180 && entity.number("_cone") == 180;
    return shinesAllRound ? Emitter::Kind::Point : Emitter::Kind::Spot;
  }
  if (entity.isAnyOf("light_environment light_directional")) return Emitter::Kind::Sun;
  return std::nullopt;
}

/// The compiler fits a curve that is 1 at the lamp, 2 at the first distance and 256 at the second,
/// and never falls (lightmap.cpp in the Source SDK).
void fitToDistances(Emitter& light, const Entity& entity) {
  const float half = std::min(entity.number("_fifty_percent_distance"), 1e6F);
  if (half < 1) return;
  const float stated = std::min(entity.number("_zero_percent_distance"), 1e7F);
  const float end = stated > half ? stated : 2 * half;
  const float quadratic = (255 / end - 1 / half) / (end - half);
  light.attenuation = {1, 1 / half - quadratic * half, quadratic};
  if (light.attenuation.y < 0) light.attenuation = {1, 0, 255 / (end * end)};
  light.attenuation *= 2 / glm::dot(light.attenuation, Vec3(1, half, half * half));
  if (entity.integer("_hardfalloff") != 0) light.radius = end;
}

std::vector<std::pair<const Entity*, Emitter>> findEmitters(const game::EntityIndex& entities) {
  std::vector<std::pair<const Entity*, Emitter>> found;
  bool hasSun = false;
  for (const Entity& entity : entities.all()) {
    const std::optional<Emitter::Kind> kind = kindOf(entity);
    // The compiler heeds only the first sun.
    if (!kind || (entity.isA("light_environment") && std::exchange(hasSun, true))) continue;
    Emitter light{.kind = *kind,
                  .origin = entity.vector("origin"),
                  .intensity = readIntensity(entity),
                  .direction = readDirection(entity, entities)};
    if (kind != Emitter::Kind::Sun) setFalloff(light, entity);
    setCone(light, entity);
    found.emplace_back(&entity, light);
  }
  return found;
}

}  // namespace

Vec3 readBrightness(std::string_view text) {
  const std::vector<std::string_view> parts = words(text);
  const auto number = [&](std::size_t index) {
    return std::clamp(leadingFloat(parts[index]), 0.0F, 1e6F) / 255;
  };
  if (parts.empty()) return Vec3(0);
  const Vec3 colour = parts.size() < 3 ? Vec3(number(0)) : Vec3(number(0), number(1), number(2));
  return glm::pow(colour, Vec3(2.2F)) * (parts.size() > 3 ? number(3) : 1);
}

std::vector<level::Light> findHammerLights(const game::EntityIndex& entities) {
  std::vector<level::Light> lights;
  for (const auto& [entity, light] : findEmitters(entities)) {
    lights.push_back(approximateLight(light, entities.indexOf(*entity)));
    lights.back().hidden = game::startsDark(*entity);
  }
  return lights;
}

lighting::LightRig findHammerRig(const game::EntityIndex& entities) {
  lighting::LightRig rig{.bounce = 1};
  for (auto [entity, light] : findEmitters(entities)) {
    fitToDistances(light, *entity);
    light.exponent = std::clamp(entity->number("_exponent", 1), 0.0F, 1000.0F);
    if (const std::optional<std::uint16_t> style = game::bakedStyleOf(*entity))
      rig.lamps.push_back({.emitter = light, .style = *style});
    if (!entity->isA("light_environment")) continue;
    rig.skyAbove = rig.skyBelow =
        entity->first("_ambient") ? readIntensity(*entity, "_ambient") : light.intensity / 2.0F;
  }
  return rig;
}

}  // namespace bsp_to_glb::importers::source
