// The rules are those of c_steamjet.cpp, c_smokestack.cpp, c_func_dust.cpp, c_fire_smoke.cpp,
// EnvSpark.cpp and c_effects.cpp in the Source SDK. Sparks, embers, rain, snow and the stand-in for
// fire keep the entities' keys, and are otherwise shaped by eye.
#include "bsp_to_glb/game/coded_particles.hpp"

#include <numbers>

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/entity_keys.hpp"

namespace bsp_to_glb::game {
namespace {

using level::ParticleStep;
using level::ParticleSystem;

constexpr std::string_view kCodedParticleClasses =
    "env_steam env_steamjet env_smokestack func_dustmotes func_dustcloud env_fire env_spark "
    "env_embers func_precipitation env_explosion";

ParticleStep between(const char* field, float least, float most) {
  return {"random", {{"field", std::string(field)}, {"min", least}, {"max", most}}};
}

ParticleStep steadily(float rate) {
  return {"continuous", {{"start", 0.0F}, {"rate", rate}, {"duration", 0.0F}}};
}

ParticleStep atOnce(float count) {
  return {"burst", {{"start", 0.0F}, {"count", count}, {"least", -1.0F}}};
}

/// Along the entity's forward, right and up.
ParticleStep thrown(const Vec3& least, const Vec3& most) {
  return {"velocity",
          {{"point", 0.0F},
           {"leastSpeed", 0.0F},
           {"mostSpeed", 0.0F},
           {"localMin", least},
           {"localMax", most}}};
}

ParticleStep inBox(const Box& box) {
  return {"box", {{"point", 0.0F}, {"min", box.min}, {"max", box.max}}};
}

/// From nothing to its full alpha and back, as a sine to a power in each half of its life.
ParticleStep swelling(float risePower, float fallPower) {
  return {"swell", {{"risePower", risePower}, {"fallPower", fallPower}}};
}

ParticleStep growing(float from, float to) {
  return {"scaleRadius",
          {{"start", 0.0F},
           {"end", 1.0F},
           {"from", from},
           {"to", to},
           {"eases", false},
           {"bias", 0.5F}}};
}

ParticleStep streaks(float longest) {
  return {"trails", {{"rate", 0.0F}, {"fadeIn", 0.0F}, {"least", 0.0F}, {"most", longest}}};
}

/// Sprites of radius 1 that move and die. `colour` is in sRGB, from 0 to 255.
ParticleSystem plainSystem(const char* material, const Vec3& colour, float alpha,
                           const Vec3& gravity = Vec3(0), float drag = 0) {
  constexpr float kMostParticles = 2000;
  constexpr float kSeenWithin = 8192;
  return {
      .look = {.materialName = material},
      .settings = {{"mostParticles", kMostParticles},
                   {"initialParticles", 0.0F},
                   {"drawDistance", kSeenWithin},
                   {"radius", 1.0F},
                   {"color", saturate(colour / 255.0F)},
                   {"alpha", saturate(alpha / 255)},
                   {"roll", 0.0F},
                   {"rollSpeed", 0.0F},
                   {"sequence", 0.0F}},
      .operators = {{"move", {{"gravity", gravity}, {"drag", drag}}}, {"turn", {}}, {"decay", {}}},
      .renderers = {{"sprites",
                     {{"rate", 0.0F},
                      {"fitsLifetime", false},
                      {"rateIsFrames", false},
                      {"orientation", 0.0F}}}}};
}

ParticleSystem jetOf(const Entity& entity, const char* material, const Vec3& wind) {
  ParticleSystem system = plainSystem(material, entity.vector("rendercolor", Vec3(255)),
                                      entity.number("renderamt", 255), wind);
  const float life =
      amountOf(entity, "JetLength", 80) / std::max(amountOf(entity, "Speed", 120), 1.0F);
  system.emitters = {steadily(amountOf(entity, "Rate", 20))};
  system.initializers = {between("lifetime", life, life),
                         between("roll", 0, 2 * std::numbers::pi_v<float>)};
  return system;
}

ParticleSystem steamOf(const Entity& entity) {
  ParticleSystem system = jetOf(entity, "particle/particle_smokegrenade", Vec3(0));
  const float speed = std::max(amountOf(entity, "Speed", 120), 1.0F);
  const float spread = amountOf(entity, "SpreadSpeed", 15);
  const float roll = amountOf(entity, "rollspeed", 8);
  system.initializers.push_back(thrown({speed, -spread, -spread}, {speed, spread, spread}));
  system.initializers.push_back(between("rollSpeed", -roll, roll));
  // The size goes by the age in seconds, and not by the share of the life.
  const float start = amountOf(entity, "StartSize", 10);
  const float end =
      std::lerp(start, amountOf(entity, "EndSize", 25), amountOf(entity, "JetLength", 80) / speed);
  system.operators.push_back(growing(start, std::max(end, 0.0F)));
  system.operators.push_back(swelling(1, 1));
  // Of type 1, it is a shimmer of heat.
  if (entity.integer("type") == 1) system.renderers.clear();
  return system;
}

ParticleSystem smokestackOf(const Entity& entity) {
  const Vec3 wind =
      forwardOf({0, entity.number("WindAngle"), 0}) * amountOf(entity, "WindSpeed", 0);
  ParticleSystem system = jetOf(entity, "particle/smokestack", wind);
  if (!trim(entity.text("SmokeMaterial")).empty())
    system.look.materialName = trim(entity.text("SmokeMaterial"));
  const float speed = std::max(amountOf(entity, "Speed", 120), 1.0F);
  const float spread = amountOf(entity, "SpreadSpeed", 15);
  const float base = amountOf(entity, "BaseSpread", 20);
  const float roll = glm::radians(amountOf(entity, "roll", 0));
  system.initializers.push_back(inBox({{-base, -base, 0}, {base, base, 0}}));
  system.initializers.push_back(thrown({-spread, -spread, speed}, {spread, spread, speed}));
  system.initializers.push_back(between("rollSpeed", -roll, roll));
  system.operators.push_back(
      growing(amountOf(entity, "StartSize", 20), amountOf(entity, "EndSize", 30)));
  system.operators.push_back(swelling(2, 4));
  return system;
}

ParticleSystem dustOf(const Entity& entity, const Box& bounds) {
  ParticleSystem system = plainSystem(
      entity.isA("func_dustmotes") ? "particle/sparkles" : "particle/particle_smokegrenade",
      entity.vector("Color", Vec3(255)), entity.number("Alpha", 255));
  const float speed = amountOf(entity, "SpeedMax", 13);
  const float fall = entity.number("FallSpeed");
  const float least = amountOf(entity, "SizeMin", 10);
  const float most = amountOf(entity, "SizeMax", 20);
  system.emitters = {steadily(amountOf(entity, "SpawnRate", 40))};
  system.initializers = {
      between("lifetime", amountOf(entity, "LifetimeMin", 3), amountOf(entity, "LifetimeMax", 5)),
      between("radius", least, most), inBox(bounds),
      thrown(Vec3(-speed) - Vec3(0, 0, fall), Vec3(speed) - Vec3(0, 0, fall))};
  const float farthest = std::max(amountOf(entity, "DistMax", 1024), 1.0F);
  system.operators.push_back(swelling(2, 2));
  system.operators.push_back({"fadeWithDistance", {{"distance", farthest}}});
  system.settings["drawDistance"] = farthest + glm::length(bounds.size());
  // A mote keeps its size on the screen, which is stated for a distance of 10,000.
  if (entity.isA("func_dustmotes")) system.look.screenSize = Vec2((least + most) / 2 / 10'000);
  return system;
}

ParticleSystem flamesOf(float size, bool isExplosion) {
  ParticleSystem system =
      plainSystem("", {255, 190, 70}, 200, {0, 0, size}, isExplosion ? 0.15F : 0);
  system.look.blend = "add";
  const float spread = size * (isExplosion ? 4 : 0.15F);
  system.emitters = {isExplosion ? atOnce(24) : steadily(40)};
  system.initializers = {between("lifetime", 0.5F, 0.9F),
                         between("radius", size * 0.3F, size * 0.5F),
                         inBox({Vec3(-size, -size, 0) * 0.2F, Vec3(size) * 0.2F}),
                         thrown({-spread, -spread, isExplosion ? -spread : size * 0.4F},
                                {spread, spread, std::max(spread, size * 0.9F)})};
  system.operators.push_back(growing(1, isExplosion ? 2 : 0.3F));
  system.operators.push_back(swelling(0.3F, 2));
  system.operators.push_back(
      {"fadeColor",
       {{"color", Vec3(0.8F, 0.15F, 0.02F)}, {"start", 0.0F}, {"end", 0.8F}, {"eases", false}}});
  return system;
}

ParticleSystem sparksOf(const Entity& entity) {
  constexpr std::int32_t kDirectional = 512;
  ParticleSystem system = plainSystem("effects/spark", {255, 220, 150}, 255, {0, 0, -400}, 0.02F);
  system.look.blend = "add";
  const float magnitude = std::clamp(entity.number("Magnitude", 1), 1.0F, 8.0F);
  const float trail = 0.02F * std::clamp(entity.number("TrailLength", 1), 1.0F, 3.0F);
  const float speed = 60 + 40 * magnitude;
  const Vec3 push(entity.hasSpawnFlag(kDirectional) ? 1.5F * speed : 0, 0, 0);
  system.emitters = {atOnce(10 * magnitude)};
  system.initializers = {between("lifetime", 0.2F, 0.4F + 0.3F * magnitude),
                         between("radius", 0.5F, 1.2F), between("trailLength", trail, 2 * trail),
                         thrown(push - speed, push + speed)};
  system.operators.push_back(swelling(0, 1));
  system.renderers = {streaks(64)};
  return system;
}

ParticleSystem embersOf(const Entity& entity, const Box& bounds) {
  ParticleSystem system =
      plainSystem("particle/fire", entity.vector("rendercolor", Vec3(255)), 255);
  system.look.blend = "add";
  const float life = std::max(amountOf(entity, "lifetime", 4), 0.5F);
  const float speed = amountOf(entity, "speed", 32);
  system.emitters = {steadily(amountOf(entity, "density", 50))};
  system.initializers = {
      between("lifetime", life / 2, life), between("radius", 1, 2), inBox(bounds),
      thrown(Vec3(0.5F, -0.25F, -0.25F) * speed, Vec3(1.5F, 0.25F, 0.25F) * speed)};
  system.operators.insert(system.operators.begin(),
                          {"randomForce", {{"min", Vec3(-2 * speed)}, {"max", Vec3(2 * speed)}}});
  system.operators.push_back(swelling(0.3F, 1));
  system.settings["drawDistance"] = 2048 + glm::length(bounds.size());
  return system;
}

/// Its volume often covers the map, so it falls only around the viewer.
ParticleSystem precipitationOf(const Entity& entity, const Box& bounds) {
  const std::int32_t type = entity.integer("preciptype");
  const bool isRain = type == 0 || type >= 4;
  constexpr std::int32_t kAsh = 2;
  ParticleSystem system = plainSystem(isRain ? "particle/rain" : "particle/snow",
                                      Vec3(type == kAsh ? 110 : 255), isRain ? 70 : 255);
  const float speed = isRain ? 600 : 80;
  const float drift = isRain ? 20 : 30;
  constexpr float kReach = 512;
  const float life = 1.2F * kReach / speed;
  system.emitters = {steadily(saturate(entity.number("renderamt", 100) / 100) * 1500 / life)};
  system.initializers = {
      between("lifetime", life, life),
      between("radius", isRain ? 0.5F : 1.5F, isRain ? 0.8F : 2.5F),
      between("trailLength", 0.05F, 0.08F),
      {"nearViewer", {{"min", bounds.min}, {"max", bounds.max}, {"reach", kReach}}},
      thrown({-drift, -drift, -speed}, {drift, drift, -0.8F * speed}),
      {"dieOnImpact", {}}};
  system.settings["drawDistance"] = kReach + glm::length(bounds.size());
  if (isRain) system.renderers = {streaks(64)};
  return system;
}

std::string fireNameOf(const Entity& entity) {
  constexpr std::array kSizes{"tiny", "small", "medium", "large"};
  constexpr std::int32_t kSmokeless = 2;
  const auto size = static_cast<std::size_t>(std::min(amountOf(entity, "firesize", 64) / 36, 3.0F));
  return fmt::format("env_fire_{}{}", kSizes[size],
                     entity.hasSpawnFlag(kSmokeless) ? "" : "_smoke");
}

bool startsEmitting(const ActorDraft& draft) {
  constexpr std::int32_t kFireStartsOn = 4;
  constexpr std::int32_t kSparkToggles = 32;
  constexpr std::int32_t kSparkStartsOn = 64;
  constexpr std::int32_t kEmbersStartOn = 1;
  const Entity& entity = draft.entity;
  if (entity.isA("info_particle_system")) return draft.truth("start_active");
  if (entity.isAnyOf("env_steam* env_smokestack")) return draft.truth("InitialState");
  if (entity.isA("env_fire")) return draft.flag(kFireStartsOn) && draft.actor.enabled;
  if (entity.isA("env_spark"))
    return draft.flag(kSparkStartsOn) || (!draft.isSource() && !draft.flag(kSparkToggles));
  if (entity.isA("env_embers")) return draft.flag(kEmbersStartOn) || !draft.isNamed();
  return !entity.isA("env_explosion") && draft.actor.enabled;
}

}  // namespace

void describeParticles(const ActorDraft& draft) {
  constexpr std::int32_t kSparkIsSilent = 256;
  constexpr std::int32_t kExplosionIsHarmless = 1;
  constexpr std::int32_t kExplosionRepeats = 2;
  constexpr std::int32_t kExplosionIsSilent = 64;
  constexpr std::int32_t kControlPoints = 64;
  const Entity& entity = draft.entity;
  const bool isFromFile = entity.isA("info_particle_system");
  if (!isFromFile && !entity.isAnyOf(kCodedParticleClasses)) return;
  std::vector<std::string> points;
  for (int i = 1; isFromFile && i < kControlPoints; ++i)
    points.push_back(draft.text(fmt::format("cpoint{}", i)));
  while (!points.empty() && points.back().empty()) points.pop_back();
  std::string effect = fmt::format("{}_{}", draft.actor.classname, draft.actor.entityIndex);
  if (isFromFile) effect = toLower(draft.text("effect_name"));
  if (entity.isA("env_fire")) effect = fireNameOf(entity);
  draft.actor.enabled = startsEmitting(draft);
  draft.become("particles", {{"effect", std::move(effect)}, {"points", std::move(points)}});
  if (entity.isA("env_spark")) {
    draft.actor.settings["longestPause"] = amountOf(entity, "MaxDelay", 0);
    if (!draft.flag(kSparkIsSilent))
      draft.addSound("burst", draft.isSource() ? "dospark" : "buttons/spark5.wav");
  }
  if (entity.isA("env_explosion")) {
    const float magnitude = amountOf(entity, "iMagnitude", 100);
    draft.become("explosion", {{"damage", draft.flag(kExplosionIsHarmless) ? 0.0F : magnitude},
                               {"radius", numberOr(entity, "iRadiusOverride", 2.5F * magnitude)},
                               {"once", !draft.flag(kExplosionRepeats)}});
    if (!draft.flag(kExplosionIsSilent))
      draft.addSound("burst",
                     draft.isSource() ? "baseexplosioneffect.sound" : "weapons/explode3.wav");
  }
}

std::optional<level::ParticleSystem> codedParticlesOf(const Rules& rules, const Entity& entity) {
  const Box bounds = rules.brushBounds(entity);
  if (entity.isAnyOf("env_steam env_steamjet")) return steamOf(entity);
  if (entity.isA("env_smokestack")) return smokestackOf(entity);
  if (entity.isAnyOf("func_dustmotes func_dustcloud")) return dustOf(entity, bounds);
  if (entity.isA("env_fire"))
    return flamesOf(std::min(amountOf(entity, "firesize", 64), 144.0F), false);
  if (entity.isA("env_explosion"))
    return flamesOf(std::clamp(amountOf(entity, "iMagnitude", 100) / 2, 16.0F, 128.0F), true);
  if (entity.isA("env_spark")) return sparksOf(entity);
  if (entity.isA("env_embers")) return embersOf(entity, bounds);
  if (entity.isA("func_precipitation")) return precipitationOf(entity, bounds);
  return std::nullopt;
}

}  // namespace bsp_to_glb::game
