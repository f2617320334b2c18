#include "bsp_to_glb/importers/quake/light_keys.hpp"

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/core/transform.hpp"

namespace bsp_to_glb::importers {
namespace {

/// A mangle is a yaw, a pitch and a roll.
constexpr Vec3 kMangleDown(0, -90, 0);

/// ericw-tools also takes "r g b strength" for `light`.
constexpr std::size_t kWordsOfColouredLight = 4;

}  // namespace

bool isQuakeLight(const Entity& entity) {
  return entity.isAnyOf("light*") && !entity.isAnyOf("light_surface light_shadow light_bounce") &&
         entity.text("_surface").empty() && entity.integer("_nostaticlight") == 0;
}

float quakeStrengthOf(const Entity& light) {
  constexpr float kDefault = 300;
  const std::vector<std::string_view> parts = words(light.text("light"));
  const float written = parts.size() == kWordsOfColouredLight
                            ? leadingFloat(parts.back())
                            : light.number("light", light.number("_light"));
  return written == 0 ? kDefault : std::clamp(written, -kMostQuakeStrength, kMostQuakeStrength);
}

Vec3 quakeColourOf(const Entity& light) {
  const bool isInStrength = words(light.text("light")).size() == kWordsOfColouredLight;
  return quakeColourOf(light, isInStrength ? "light" : "_color", "color");
}

Vec3 quakeColourOf(const Entity& entity, std::string_view key, std::string_view otherKey) {
  // Editors write 0 to 1, or 0 to 255.
  const Vec3 written = entity.vector(key, entity.vector(otherKey));
  const float top = brightestChannel(written);
  return top > 0 ? saturate(top > 1 ? written / 255.0F : written) : Vec3(1);
}

Vec3 directionOfYawAndPitch(float yaw, float pitch) {
  return forwardOf({-pitch, yaw, 0});
}

Vec3 quakeMangleOf(const Entity& light) {
  const Vec3 mangle = light.vector("mangle", kMangleDown);
  return directionOfYawAndPitch(mangle.x, mangle.y);
}

Vec3 quakeSunDirectionOf(const Entity& world) {
  const Vec3 mangle = world.vector("_sunlight_mangle", world.vector("_sun_mangle", kMangleDown));
  return directionOfYawAndPitch(mangle.x, mangle.y);
}

float quakeConeOf(const Entity& light) {
  constexpr float kDefault = 40;
  return light.number("angle") > 0 ? light.number("angle") : kDefault;
}

}  // namespace bsp_to_glb::importers
