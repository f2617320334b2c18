#include "bsp_to_glb/game/sky_colours.hpp"

#include <cmath>
#include <optional>

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/entity_keys.hpp"

namespace bsp_to_glb::game {
namespace {

/// "r g b brightness" as in Source and GoldSrc, where about 200 is broad daylight.
std::optional<Vec3> readSkyLight(const Entity& entity, std::string_view key) {
  constexpr float kDaylight = 200;
  const std::vector<std::string_view> parts = words(entity.text(key));
  if (parts.size() < 3) return std::nullopt;
  const float brightness = parts.size() > 3 ? saturate(leadingFloat(parts[3]) / kDaylight) : 1;
  // An eye adapts to the dark, so a night sky is dim but not black.
  return linearColourOf(entity, key, Vec3(0)) * std::sqrt(brightness);
}

/// Quake's editors write 0 to 1, or 0 to 255.
std::optional<Vec3> readQuakeSkyColour(const Entity& world, std::string_view key) {
  const Vec3 written = world.vector(key);
  const float top = brightestChannel(written);
  if (top <= 0) return std::nullopt;
  return srgbToLinear(saturate(top > 1 ? written / 255.0F : written));
}

}  // namespace

SkyColours findSkyColours(const EntityList& entities) {
  std::optional<Vec3> sun;
  std::optional<Vec3> ambient;
  if (const Entity* light = entities.find("light_environment")) {
    sun = readSkyLight(*light, "_light");
    ambient = readSkyLight(*light, light->text("_ambient").empty() ? "_diffuse_light" : "_ambient");
  } else if (const Entity* world = entities.find("worldspawn")) {
    sun = readQuakeSkyColour(*world, "_sunlight_color");
    ambient = readQuakeSkyColour(*world, "_sunlight2_color");
  }
  const Vec3 dayZenith(0.2F, 0.36F, 0.68F);
  const Vec3 daySun(0.9F, 0.9F, 0.85F);
  // The light compiler, too, takes half of the sun where no ambient light is given.
  const Vec3 zenith = ambient.value_or(sun ? *sun * 0.5F : dayZenith) * 0.8F;
  return {.zenith = zenith, .horizon = glm::mix(zenith, sun.value_or(daySun), 0.6F)};
}

}  // namespace bsp_to_glb::game
