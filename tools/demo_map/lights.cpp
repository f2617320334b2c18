#include <fmt/core.h>
#include <glm/exponential.hpp>
#include <glm/trigonometric.hpp>

#include "level.hpp"

// Each light is an entity and the world light that the compiler would make of it.
namespace bsp_to_glb::demo {
namespace {

using test::MapLightType;

/// As a mapper types it: an sRGB colour and a brightness.
struct Glow {
  Vec3 colour;
  float brightness;
  std::int32_t lanternSkin = 0;

  std::string text() const {
    return fmt::format("{} {} {} {}", colour.r, colour.g, colour.b, brightness);
  }
  Vec3 linear() const { return glm::pow(colour / 255.0F, Vec3(2.2F)) * brightness / 255.0F; }
  /// A lamp has its stated brightness 100 units away.
  Vec3 lampIntensity() const { return linear() * 10000.0F; }
};

const Glow kAmber{{255, 196, 124}, 150, 0};
const Glow kFirelight{{255, 200, 110}, 330, 0};
const Glow kTeal{{70, 220, 255}, 220, 1};
const Glow kRose{{255, 130, 180}, 130, 2};

std::string vectorText(const Vec3& v) {
  return fmt::format("{} {} {}", v.x, v.y, v.z);
}

void addDaylight(Level& level) {
  const Glow sun{{255, 226, 184}, 520};
  const Glow sky{{176, 204, 255}, 115};
  const Vec3 origin(0, 0, 400);
  const float yaw = glm::degrees(std::atan2(-kTowardSun.y, -kTowardSun.x));
  const float pitch = glm::degrees(std::asin(-kTowardSun.z));
  level.map.addEntity("light_environment", {{"origin", vectorText(origin)},
                                            {"angles", fmt::format("0 {:.2f} 0", yaw)},
                                            {"pitch", fmt::format("{:.2f}", pitch)},
                                            {"_light", sun.text()},
                                            {"_ambient", sky.text()}});
  level.map.worldLights.push_back({MapLightType::Sun, origin, sun.linear(), -kTowardSun});
  level.map.worldLights.push_back({MapLightType::SkyAmbient, origin, sky.linear()});
}

void addLantern(Level& level, const Vec3& hook, const Glow& glow, std::int32_t style = 0) {
  const Vec3 flame = hook - Vec3(0, 0, 32);
  test::MapEntity keys{
      {"origin", vectorText(flame)}, {"_light", glow.text()}, {"_quadratic_attn", "1"}};
  if (style == kSwitchedStyle) keys.emplace_back("targetname", "study_lamp");
  if (style != 0) keys.emplace_back("style", std::to_string(style));
  level.map.addEntity("light", keys);
  level.map.worldLights.push_back(
      {.origin = flame, .intensity = glow.lampIntensity(), .style = style});
  level.map.staticProps.push_back({.model = "models/demo/lantern.mdl",
                                   .origin = hook,
                                   .solidity = 0,
                                   .flags = kCastsNoShadow | kNoVertexLight,
                                   .skin = glow.lanternSkin});
}

void addDownlight(Level& level, const Vec3& origin, const Glow& glow) {
  constexpr float kInnerDegrees = 18;
  constexpr float kOuterDegrees = 30;
  level.map.addEntity("light_spot", {{"origin", vectorText(origin)},
                                     {"angles", "-90 0 0"},
                                     {"pitch", "-90"},
                                     {"_light", glow.text()},
                                     {"_quadratic_attn", "1"},
                                     {"_inner_cone", fmt::format("{}", kInnerDegrees)},
                                     {"_cone", fmt::format("{}", kOuterDegrees)}});
  level.map.worldLights.push_back({.type = MapLightType::Spot,
                                   .origin = origin,
                                   .intensity = glow.lampIntensity(),
                                   .innerCosine = std::cos(glm::radians(kInnerDegrees)),
                                   .outerCosine = std::cos(glm::radians(kOuterDegrees)),
                                   .exponent = 1});
}

}  // namespace

void addLights(Level& level) {
  addDaylight(level);
  for (const float x : {-216.0F, 216.0F}) addLantern(level, {x, -384, 173}, kAmber);
  addLantern(level, {456, 216, 173}, kTeal);
  addLantern(level, {456, 72, 173}, kAmber, kFlickeringStyle);
  addLantern(level, {456, -216, 173}, kRose);
  addLantern(level, {-100, 540, 200}, kFirelight);
  addLantern(level, {150, 520, 200}, kFirelight);
  addLantern(level, {288, -590, kGalleryCeiling}, kTeal, kSwitchedStyle);
  addDownlight(level, {0, -384, 168}, {{255, 236, 200}, 500});
}

}  // namespace bsp_to_glb::demo
