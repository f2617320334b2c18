// The rules are those of ericw-tools' light, of Quake II's qrad3 and of the Half-Life tools' hlrad.
#include "bsp_to_glb/importers/light/quake_rig.hpp"

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/light_styles.hpp"
#include "bsp_to_glb/game/quake_rules.hpp"
#include "bsp_to_glb/importers/quake/light_keys.hpp"

namespace bsp_to_glb::importers {
namespace {

using game::Engine;
using lighting::Emitter;
using lighting::Lamp;

/// A dome of small suns, each with half of its light wrapped, gives a floor this much.
constexpr float kDomeShare = 0.75F;
/// hlrad doubles all light.
constexpr float kGoldSrcScale = 2 * kPerQuakeSample;

float boundedKey(const Entity& entity, std::string_view key, float fallback) {
  return std::clamp(entity.number(key, fallback), -kMostQuakeStrength, kMostQuakeStrength);
}

float cosineOfDegrees(float degrees) {
  return std::cos(glm::radians(degrees));
}

const Entity& worldOf(const game::Rules& rules) {
  static const Entity kNone;
  const EntityList& entities = rules.entities().all();
  return entities.size() > 0 ? entities[0] : kNone;
}

float scaleOfWorld(const game::Rules& rules) {
  return kPerQuakeSample *
         boundedKey(worldOf(rules), "_range", rules.engine() == Engine::Quake2 ? 1 : 0.5F);
}

float wrapOf(const Entity& entity, const game::Rules& rules) {
  const float ofWorld =
      worldOf(rules).number("_anglescale", rules.engine() == Engine::Quake2 ? 1 : 0.5F);
  const float own = entity.number("_anglescale", entity.number("_anglesense", -1));
  return 1 - saturate(own >= 0 && own <= 1 ? own : ofWorld);
}

void setQuakeFalloff(Emitter& light, float strength, float rate, std::int32_t delay) {
  const float unit = rate / kQuakeFalloffUnit;
  // For `delay` 1 to 5: 1/d, 1/d^2, none, none and 1/(d+1)^2. Any other is linear.
  const std::array<Vec3, 5> inverses{
      {{0, unit, 0}, {0, 0, unit * unit}, {1, 0, 0}, {1, 0, 0}, {1, 2 * unit, unit * unit}}};
  if (delay >= 1 && delay <= 5) {
    light.attenuation = inverses[delay - 1];
    light.intensity *= strength;
    return;
  }
  light.kind = Emitter::Kind::Linear;
  light.attenuation.y = std::abs(strength) / rate;
  light.intensity *= std::copysign(rate, strength);
}

void aimAtTarget(Emitter& light, const Entity* target) {
  if (target != nullptr)
    light.direction = unitOr(target->vector("origin") - light.origin, light.direction);
}

Vec3 goldSrcDirectionOf(const Entity& entity) {
  const Vec3 angles = entity.vector("angles");
  const float pitch = entity.number("pitch") != 0 ? entity.number("pitch") : angles.x;
  const float yaw = entity.number("angle") != 0 ? entity.number("angle") : angles.y;
  // As on a door, a yaw of -1 means up and -2 down.
  if (yaw == -1) return directionOfYawAndPitch(yaw, 90);
  return directionOfYawAndPitch(yaw, yaw == -2 ? -90 : pitch);
}

/// A sun also sets the light of the rig's sky.
Lamp goldSrcLampOf(const Entity& entity, const game::Rules& rules, lighting::LightRig& rig) {
  Emitter light{.origin = entity.vector("origin"),
                .intensity = goldSrcIntensityOf(entity.text("_light")),
                .direction = goldSrcDirectionOf(entity)};
  const Entity* target = rules.entities().firstNamed(entity.text("target"));
  aimAtTarget(light, target);
  if (entity.isA("light_environment") || entity.integer("_sky") != 0) {
    light.kind = Emitter::Kind::Sun;
    const std::string_view diffuse = entity.text("_diffuse_light");
    rig.skyAbove = rig.skyBelow =
        (diffuse.empty() ? light.intensity : goldSrcIntensityOf(diffuse)) / 2.0F;
    return {.emitter = light};
  }
  // hlrad scales a lamp by a tenth of the square of its brightest channel.
  const float peak = brightestChannel(light.intensity) / kGoldSrcScale;
  light.intensity *= peak * peak / 10;
  light.attenuation.z = entity.number("_fade") > 0 ? entity.number("_fade") : 1;
  if (entity.isA("light_spot") || target != nullptr) {
    const float inner = entity.number("_cone") > 0 ? entity.number("_cone") : 10;
    light.kind = Emitter::Kind::Spot;
    light.innerCosine = cosineOfDegrees(inner);
    light.outerCosine = cosineOfDegrees(std::max(inner, entity.number("_cone2")));
  }
  return {.emitter = light};
}

void addWorldKeys(lighting::LightRig& rig, const game::Rules& rules) {
  const Entity& world = worldOf(rules);
  const float scale = scaleOfWorld(rules);
  const auto lightOf = [&](std::string_view key, std::string_view colour,
                           std::string_view otherColour) {
    return std::max(boundedKey(world, key, 0), 0.0F) * scale *
           quakeColourOf(world, colour, otherColour);
  };
  const Vec3 sun = lightOf("_sunlight", "_sunlight_color", "_sun_color");
  if (sun != Vec3(0)) {
    rig.lamps.push_back({.emitter = {.kind = Emitter::Kind::Sun,
                                     .intensity = sun,
                                     .direction = quakeSunDirectionOf(world)},
                         .wrap = wrapOf(world, rules)});
  }
  rig.skyAbove = kDomeShare * lightOf("_sunlight2", "_sunlight2_color", "_sunlight_color2");
  rig.skyBelow = kDomeShare * lightOf("_sunlight3", "_sunlight3_color", "_sunlight_color3");
  rig.minimum =
      lightOf(world.first("_minlight") ? "_minlight" : "light", "_minlight_color", "_mincolor");
  rig.displayPower = 1 / std::clamp(world.number("_gamma", 1), 0.1F, 10.0F);
  const bool isQuake2 = rules.engine() == Engine::Quake2;
  if (world.integer("_bounce", isQuake2 ? 1 : 0) > 0)
    rig.bounce = std::max(boundedKey(world, "_bouncescale", 1), 0.0F);
  rig.bounceColour = saturate(world.number("_bouncecolorscale", isQuake2 ? 1 : 0));
  if (world.integer("_dirt") > 0)
    rig.dirt = std::clamp(world.number("_dirtscale", 1), 0.0F, 100.0F);
  rig.dirtDepth = std::clamp(world.number("_dirtdepth", 128), 1.0F, 1e5F);
}

}  // namespace

Vec3 goldSrcIntensityOf(std::string_view text) {
  const std::vector<std::string_view> parts = words(text);
  const auto number = [&](std::size_t i) { return std::clamp(leadingFloat(parts[i]), 0.0F, 1e6F); };
  if (parts.empty()) return Vec3(0);
  const Vec3 colour = parts.size() < 3 ? Vec3(number(0)) : Vec3(number(0), number(1), number(2));
  return colour * (parts.size() > 3 ? number(3) / 255 : 1) * kGoldSrcScale;
}

Lamp quakeLampOf(const Entity& entity, const game::Rules& rules) {
  const float strength = quakeStrengthOf(entity);
  Lamp lamp{.emitter = {.origin = entity.vector("origin"),
                        .intensity = quakeColourOf(entity) * scaleOfWorld(rules),
                        .direction = quakeMangleOf(entity)},
            .wrap = wrapOf(entity, rules)};
  const Entity* target = rules.entities().firstNamed(entity.text("target"));
  aimAtTarget(lamp.emitter, target);
  if (entity.integer("_sun") != 0) {
    lamp.emitter.kind = Emitter::Kind::Sun;
    lamp.emitter.intensity *= strength;
    return lamp;
  }
  const float wait = entity.number("wait") > 0 ? entity.number("wait") : 1;
  const float rate = std::clamp(wait * worldOf(rules).number("_dist", 1), 1e-3F, 1e3F);
  setQuakeFalloff(lamp.emitter, strength, rate, entity.integer("delay"));
  if (entity.isA("light_spot") && target == nullptr)
    lamp.emitter.direction = game::quakeDirectionOf(entity, Engine::Quake2);
  if (target == nullptr && !entity.isA("light_spot") && entity.text("mangle").empty()) return lamp;
  const float half =
      entity.number("_cone", rules.engine() == Engine::Quake2 ? 10 : quakeConeOf(entity) / 2);
  const float soft = entity.number("_softangle") / 2;
  lamp.cone = {cosineOfDegrees(half), cosineOfDegrees(soft > 0 && soft < half ? soft : half)};
  return lamp;
}

lighting::LightRig findQuakeRig(const game::Rules& rules) {
  const EntityList& entities = rules.entities().all();
  // Other games use GoldSrc's compilers too, and their key for a light gives them away.
  const auto isForHlrad = [&](const Entity& entity) {
    const std::size_t least = rules.engine() == Engine::Quake2 ? 3 : 1;
    return words(entity.text("_light")).size() >= least && !entity.first("light");
  };
  const bool isGoldSrc = rules.engine() == Engine::GoldSrc ||
                         std::any_of(entities.begin(), entities.end(), isForHlrad);
  // hlrad's defaults.
  lighting::LightRig rig{.bounce = 1, .displayPower = 0.55F};
  if (!isGoldSrc) {
    rig.bounce = 0;
    addWorldKeys(rig, rules);
  }
  for (const Entity& entity : entities) {
    const std::optional<std::uint16_t> style = game::bakedStyleOf(entity);
    if (!isQuakeLight(entity) || !style) continue;
    Lamp lamp = isGoldSrc && entity.first("_light") ? goldSrcLampOf(entity, rules, rig)
                                                    : quakeLampOf(entity, rules);
    lamp.style = *style;
    const bool isBelow = entity.integer("_sunlight3") != 0;
    if (isBelow || entity.integer("_sunlight2") != 0) {
      (isBelow ? rig.skyBelow : rig.skyAbove) +=
          kDomeShare * lamp.emitter.arrivingAt(lamp.emitter.origin);
    } else {
      rig.lamps.push_back(lamp);
    }
  }
  return rig;
}

}  // namespace bsp_to_glb::importers
