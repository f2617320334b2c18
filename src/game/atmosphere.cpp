#include "bsp_to_glb/game/atmosphere.hpp"

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/entity_keys.hpp"
#include "bsp_to_glb/game/source_rules.hpp"

namespace bsp_to_glb::game {
namespace {

float fogDistanceOf(const Entity& entity, std::string_view key) {
  constexpr float kFarthest = 1e7F;
  return std::clamp(entity.number(key), -kFarthest, kFarthest);
}

/// `env_fog_controller` and `sky_camera` have the same keys.
std::optional<level::Fog> readSourceFog(const Entity& entity) {
  level::Fog fog{.colour = linearColourOf(entity, "fogcolor", Vec3(0)),
                 .start = fogDistanceOf(entity, "fogstart"),
                 .end = fogDistanceOf(entity, "fogend"),
                 .maxDensity = saturate(entity.number("fogmaxdensity", 1)),
                 .radial = entity.integer("fogradial") != 0};
  if (fog.end <= fog.start) return std::nullopt;
  if (entity.integer("fogblend") != 0) {
    fog.secondColour = linearColourOf(entity, "fogcolor2", Vec3(0));
    const bool usesAngles = entity.integer("use_angles") != 0;
    fog.direction = unitOr(
        usesAngles ? -forwardOf(entity.vector("angles")) : entity.vector("fogdir"), {1, 0, 0});
  }
  return fog;
}

std::optional<level::Fog> findControllerFog(const Rules& rules, const StartInputs& inputs) {
  constexpr std::int32_t kMaster = 1;
  const Entity* ruling = nullptr;
  for (const Entity& entity : rules.entities().all()) {
    if (!entity.isA("env_fog_controller") || !rules.isPresent(entity)) continue;
    if (ruling == nullptr || entity.hasSpawnFlag(kMaster)) ruling = &entity;
  }
  if (ruling == nullptr ||
      !startsOn(*ruling, ruling->integer("fogenable") != 0, inputs, "TurnOn", "TurnOff"))
    return std::nullopt;
  return readSourceFog(*ruling);
}

/// Quake's modern engines read "DENSITY RED GREEN BLUE" from the world, and Counter-Strike has an
/// entity for it.
std::optional<level::Fog> findExponentialFog(const EntityList& entities) {
  if (const Entity* entity = entities.find("env_fog"); entity != nullptr) {
    const float density = saturate(entity->number("density"));
    if (density == 0) return std::nullopt;
    return level::Fog{.colour = linearColourOf(*entity, "rendercolor"), .density = density};
  }
  const Entity* world = entities.find("worldspawn");
  if (world == nullptr) return std::nullopt;
  const std::vector<std::string_view> numbers =
      words(world->text(world->first("fog") ? "fog" : "_fog"));
  if (numbers.empty() || leadingFloat(numbers[0]) <= 0) return std::nullopt;
  // Some engines take a start, an end and a colour in bytes.
  const auto number = [&](std::size_t i) { return leadingFloat(numbers[i]); };
  if (numbers.size() == 5 && number(0) > 1 && number(1) > number(0)) {
    return level::Fog{
        .colour = srgbToLinear(saturate(Vec3(number(2), number(3), number(4)) / 255.0F)),
        .start = number(0),
        .end = number(1)};
  }
  constexpr float kUnitsInDensity = 64;
  Vec3 colour(0.3F);
  if (numbers.size() >= 4) colour = {number(1), number(2), number(3)};
  return level::Fog{.colour = srgbToLinear(saturate(colour)),
                    .density = saturate(leadingFloat(numbers[0]) / kUnitsInDensity)};
}

}  // namespace

bool startsOn(const Entity& entity, bool byItsKeys, const StartInputs& inputs,
              std::string_view onInputs, std::string_view offInputs) {
  if (byItsKeys) return !inputs.find(entity, offInputs) || inputs.find(entity, onInputs);
  return inputs.find(entity, onInputs).has_value();
}

std::optional<level::Fog> findFog(const Rules& rules, const StartInputs& inputs) {
  if (rules.engine() == Engine::Source) return findControllerFog(rules, inputs);
  return findExponentialFog(rules.entities().all());
}

std::optional<level::Fog> findSkyboxFog(const Rules& rules) {
  const Entity* camera = findSkyCamera(rules.entities().all());
  if (camera == nullptr || camera->integer("fogenable") == 0) return std::nullopt;
  return readSourceFog(*camera);
}

level::AutoExposure findAutoExposure(const Rules& rules, const StartInputs& inputs) {
  constexpr float kLargest = 100;
  level::AutoExposure exposure;
  for (const Entity& entity : rules.entities().all()) {
    if (!entity.isA("env_tonemap_controller")) continue;
    const auto read = [&](std::string_view input, float& value, float least) {
      const std::optional<std::string_view> parameter = inputs.find(entity, input);
      if (parameter && leadingFloat(*parameter) >= least)
        value = std::min(leadingFloat(*parameter), kLargest);
    };
    read("SetAutoExposureMin", exposure.least, 1 / kLargest);
    read("SetAutoExposureMax", exposure.most, 1 / kLargest);
    read("SetTonemapRate", exposure.rate, 0);
    read("SetBloomScale", exposure.bloomScale, 0);
  }
  exposure.most = std::max(exposure.most, exposure.least);
  return exposure;
}

}  // namespace bsp_to_glb::game
