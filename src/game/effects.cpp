// The rules are those of Sprite.cpp, EnvBeam.cpp, point_spotlight.cpp, c_sun.cpp and
// c_lightglow.cpp in the Source SDK.
#include "bsp_to_glb/game/effects.hpp"

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/atmosphere.hpp"
#include "bsp_to_glb/game/entity_keys.hpp"
#include "bsp_to_glb/game/render_mode.hpp"

namespace bsp_to_glb::game {
namespace {

/// The sun and `env_lightglow` state half of their size as it is at this distance.
constexpr float kOverlayDistance = 100;
constexpr float kWidestBeam = 102.3F;

/// "sprites/glow01.spr" names the material "sprites/glow01".
std::string materialOfSprite(std::string_view written) {
  std::string name = toLower(withForwardSlashes(trim(written)));
  if (name.ends_with(".spr") || name.ends_with(".vmt")) name.resize(name.size() - 4);
  return name;
}

class EffectFinder {
 public:
  EffectFinder(level::Environment& environment, const Rules& rules, const StartInputs& inputs,
               const WallTrace& trace)
      : environment_(environment), rules_(rules), inputs_(inputs), trace_(trace) {}

  void add(const Entity& entity) {
    if (!entity.isAnyOf("env_* point_spotlight beam_spotlight")) return;
    const Placement place = rules_.placement(entity);
    if (!isFinite(place.origin) || !isFinite(place.angles)) return;
    if (isSizedByTexture(entity)) addSprite(entity, place);
    if (entity.isA("env_lightglow")) addLightGlow(entity, place);
    if (entity.isA("env_sun")) addSun(entity, place);
    if (entity.isAnyOf("env_beam env_laser")) addBeam(entity);
    if (entity.isAnyOf("point_spotlight beam_spotlight")) addSpotlight(entity, place);
  }

 private:
  level::Effect effectOf(const Entity& entity, std::string_view material, bool isOn) const {
    return {.entityIndex = rules_.entities().indexOf(entity),
            .materialName = materialOfSprite(material),
            .blend = "addByAlpha",
            .colour = Vec4(linearColourOf(entity, "rendercolor"), 1),
            .hidden = !isOn || !rules_.isPresent(entity)};
  }

  /// One that has a name waits for an input, unless its first spawnflag is set.
  bool startsShown(const Entity& entity, std::string_view on, std::string_view off) const {
    const bool byItsKeys = entity.text("targetname").empty() || entity.hasSpawnFlag(1);
    return startsOn(entity, byItsKeys, inputs_, on, off);
  }

  void addSprite(const Entity& entity, const Placement& place) {
    constexpr float kGlowReferenceDistance = 200;
    constexpr float kGlowDimsBeyond = 1200;
    const RenderMode mode = renderModeOf(entity);
    const bool isOn = entity.isA("env_glow") || startsShown(entity, "ShowSprite", "HideSprite");
    level::Sprite sprite{effectOf(entity, entity.text("model"), isOn && rules_.isSeen(entity))};
    if (mode == RenderMode::Normal) sprite.blend = "";
    if (mode == RenderMode::Colour || mode == RenderMode::Texture || mode == RenderMode::Solid)
      sprite.blend = "alpha";
    if (mode != RenderMode::Normal)
      sprite.colour.a = saturate(entity.number("renderamt", 255) / 255);
    sprite.origin = place.origin;
    sprite.angles = place.angles;
    sprite.frameRate = amountOf(entity, "framerate", 0, 1000);
    const float scale = amountOf(entity, "scale", 1, 64);
    sprite.size = Vec2(scale > 0 ? scale : 1);
    sprite.isGlow = mode == RenderMode::Glow || mode == RenderMode::WorldGlow;
    if (sprite.isGlow) sprite.dimsBeyond = kGlowDimsBeyond;
    sprite.keepsScreenSize = mode == RenderMode::Glow;
    if (sprite.keepsScreenSize) sprite.size /= kGlowReferenceDistance;
    environment_.sprites.push_back(std::move(sprite));
  }

  void addLightGlow(const Entity& entity, const Placement& place) {
    level::Sprite glow{effectOf(entity, "sprites/light_glow02_add_noz", true)};
    glow.origin = place.origin;
    glow.size =
        Vec2(amountOf(entity, "HorizontalGlowSize", 30), amountOf(entity, "VerticalGlowSize", 30)) *
        (2 / kOverlayDistance);
    glow.isGlow = glow.keepsScreenSize = true;
    const float nearest = amountOf(entity, "MinDist", 0);
    glow.fadeIn = {nearest, std::max(amountOf(entity, "MaxDist", 0), nearest + 1)};
    if (entity.hasSpawnFlag(1)) glow.facing = forwardOf(place.angles);
    environment_.sprites.push_back(std::move(glow));
  }

  Vec3 towardsSun(const Entity& entity, const Placement& place) const {
    if (entity.integer("use_angles") == 0) {
      const Entity* target = rules_.entities().firstNamed(entity.text("target"));
      if (target == nullptr) return {0, 0, 1};
      return unitOr(place.origin - rules_.placement(*target).origin, {0, 0, 1});
    }
    // As on lights, the pitch is upwards and the angles say where the light goes.
    const float pitch = entity.number("pitch") != 0 ? entity.number("pitch") : place.angles.x;
    return unitOr(-forwardOf({-pitch, place.angles.y, 0}), {0, 0, 1});
  }

  void addSun(const Entity& entity, const Placement& place) {
    constexpr float kOverlayEnlargement = 6;
    const auto materialOf = [&](std::string_view key) {
      return trim(entity.text(key)).empty() ? "sprites/light_glow02_add_noz" : entity.text(key);
    };
    const bool isOn = startsOn(entity, true, inputs_, "TurnOn", "TurnOff");
    level::Sprite sun{effectOf(entity, materialOf("material"), isOn)};
    const float brightest = brightestChannel(sun.colour);
    sun.colour = Vec4(brightest > 0 ? Vec3(sun.colour) / brightest : Vec3(1), 1);
    sun.origin = towardsSun(entity, place);
    const float size = amountOf(entity, "size", 16);
    sun.size = Vec2(2 * size / kOverlayDistance);
    sun.isGlow = sun.isDistant = sun.keepsScreenSize = true;
    environment_.sprites.push_back(sun);

    sun.materialName = materialOfSprite(materialOf("overlaymaterial"));
    const Vec3 overlayColour = linearColourOf(entity, "overlaycolor", Vec3(0));
    if (overlayColour != Vec3(0)) sun.colour = Vec4(overlayColour, 1);
    const float overlaySize =
        entity.number("overlaysize", -1) < 0 ? size : amountOf(entity, "overlaysize", 0);
    sun.size = Vec2(2 * kOverlayEnlargement * overlaySize / kOverlayDistance);
    sun.dazzles = true;
    environment_.sprites.push_back(std::move(sun));
  }

  void addBeam(const Entity& entity) {
    constexpr std::int32_t kShadeStart = 0x80;
    constexpr std::int32_t kShadeEnd = 0x100;
    constexpr float kUnitsInRepeat = 100;
    const bool isLaser = entity.isA("env_laser");
    const EntityIndex& entities = rules_.entities();
    const Entity* from = isLaser ? &entity : entities.firstNamed(entity.text("LightningStart"));
    const Entity* to = entities.firstNamed(entity.text(isLaser ? "LaserTarget" : "LightningEnd"));
    // A beam with a life strikes now and then, at places of its own choosing.
    if (from == nullptr || to == nullptr || (!isLaser && entity.number("life") != 0)) return;
    level::Beam beam{
        effectOf(entity, entity.text("texture"), startsShown(entity, "TurnOn", "TurnOff"))};
    beam.colour.a = saturate(entity.number("renderamt", 255) / 255);
    beam.start = rules_.placement(*from).origin;
    beam.end = rules_.placement(*to).origin;
    if (!std::isfinite(glm::distance(beam.start, beam.end))) return;
    if (isLaser) beam.end = glm::mix(beam.start, beam.end, trace_(beam.start, beam.end));
    const float length = glm::distance(beam.start, beam.end);
    beam.width = 2 * amountOf(entity, isLaser ? "width" : "BoltWidth", 2, kWidestBeam);
    beam.shades = {entity.hasSpawnFlag(kShadeStart) ? 0 : 1,
                   entity.hasSpawnFlag(kShadeEnd) ? 0 : 1};
    beam.repeats = length / kUnitsInRepeat;
    beam.scrollRate = amountOf(entity, "TextureScroll", 0, 100) / 10;
    beam.noise = amountOf(entity, "NoiseAmplitude", 0, 64) * length / kUnitsInRepeat;
    environment_.beams.push_back(std::move(beam));
  }

  void addSpotlight(const Entity& entity, const Placement& place) {
    constexpr float kBrightness = 64.0F / 255;
    constexpr float kHaloSize = 120;
    const bool isOn = startsOn(entity, entity.hasSpawnFlag(1), inputs_, "LightOn", "LightOff");
    const auto positive = [&](std::string_view key, float fallback, float most) {
      return entity.number(key) > 0 ? amountOf(entity, key, fallback, most) : fallback;
    };
    const Vec3 forward = forwardOf(place.angles);
    const Vec3 farthest = place.origin + forward * positive("SpotlightLength", 500, kLargestAmount);
    const float reached = trace_(place.origin, farthest);

    level::Beam beam{effectOf(entity, "sprites/glow_test02", isOn)};
    beam.colour.a = kBrightness;
    beam.start = place.origin;
    beam.end = glm::mix(place.origin, farthest, reached);
    beam.width = 2 * positive("SpotlightWidth", 10, kWidestBeam);
    beam.fadesEndOn = true;
    beam.shades = {1, 1 - reached};
    environment_.beams.push_back(std::move(beam));

    level::Sprite halo{effectOf(entity, "sprites/light_glow03", isOn)};
    halo.origin = place.origin;
    halo.size = Vec2(kHaloSize);
    halo.isGlow = true;
    halo.facing = forward;
    environment_.sprites.push_back(std::move(halo));
  }

  level::Environment& environment_;
  const Rules& rules_;
  const StartInputs& inputs_;
  const WallTrace& trace_;
};

}  // namespace

bool isSizedByTexture(const Entity& entity) {
  return entity.isAnyOf("env_sprite env_sprite_oriented env_sprite_clientside env_glow");
}

void addEffects(level::Environment& environment, const Rules& rules, const StartInputs& inputs,
                const WallTrace& trace) {
  EffectFinder finder(environment, rules, inputs, trace);
  for (const Entity& entity : rules.entities().all()) finder.add(entity);
}

}  // namespace bsp_to_glb::game
