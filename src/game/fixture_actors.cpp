// The rules are those of the entities' own files in the Source SDK, such as sound.cpp, lights.cpp,
// func_break.cpp and EnvFade.cpp, and of their namesakes in the older engines.
#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/actors.hpp"
#include "bsp_to_glb/game/coded_particles.hpp"
#include "bsp_to_glb/game/entity_keys.hpp"
#include "bsp_to_glb/game/light_styles.hpp"
#include "bsp_to_glb/game/player_start.hpp"
#include "bsp_to_glb/game/source_rules.hpp"

namespace bsp_to_glb::game {
namespace {

/// Source's sound level in decibels, for the attenuation of the older engines. 0 is heard anywhere.
float levelOfAttenuation(float attenuation) {
  return attenuation > 0 ? 50 + 20 / attenuation : 0;
}

void describeAmbientGeneric(const ActorDraft& draft) {
  constexpr std::int32_t kEverywhere = 1;
  constexpr std::int32_t kSmallRadius = 2;
  constexpr std::int32_t kLargeRadius = 8;
  constexpr std::int32_t kStartsSilent = 16;
  constexpr std::int32_t kNotLooped = 32;
  const Entity& entity = draft.entity;
  const float radius = numberOr(entity, "radius", 1250);
  float level = 40 + 20 * std::log10(std::max(radius, 1.0F) / 36);
  if (!draft.isSource())
    level = levelOfAttenuation(draft.flag(kSmallRadius)   ? 2
                               : draft.flag(kLargeRadius) ? 0.8F
                                                          : 1.25F);
  draft.actor.enabled = !draft.flag(kStartsSilent | kNotLooped);
  draft.become("sound", {{"volume", saturate(entity.number("health", 10) / 10)},
                         {"pitch", std::clamp(numberOr(entity, "pitch", 100), 1.0F, 255.0F) / 100},
                         {"level", draft.flag(kEverywhere) ? 0.0F : level},
                         {"loops", !draft.flag(kNotLooped)},
                         {"source", draft.text("SourceEntityName")}});
  draft.addSound("play", entity.text("message"));
}

/// The sounds that Quake's ambient entities and torches have in its code.
std::string_view quakeAmbienceOf(const Entity& entity) {
  constexpr std::array<std::array<std::string_view, 2>, 10> kSounds{{
      {"ambient_suck_wind", "ambience/suck1.wav"},
      {"ambient_drone", "ambience/drone6.wav"},
      {"ambient_flouro_buzz light_fluorospark", "ambience/buzz1.wav"},
      {"ambient_drip", "ambience/drip1.wav"},
      {"ambient_comp_hum", "ambience/comp1.wav"},
      {"ambient_thunder", "ambience/thunder1.wav"},
      {"ambient_light_buzz", "ambience/fl_hum1.wav"},
      {"ambient_swamp1", "ambience/swamp1.wav"},
      {"ambient_swamp2", "ambience/swamp2.wav"},
      {"light_torch_* light_flame_*", "ambience/fire1.wav"},
  }};
  for (const auto& [classes, file] : kSounds) {
    if (entity.isAnyOf(classes)) return file;
  }
  return {};
}

void describeSound(const ActorDraft& draft) {
  const Entity& entity = draft.entity;
  if (entity.isA("ambient_generic")) return describeAmbientGeneric(draft);
  if (entity.isAnyOf("env_soundscape*")) {
    const Entity* main = draft.rules.entities().firstNamed(entity.text("MainSoundscapeName"));
    const Entity& stated = main != nullptr ? *main : entity;
    std::vector<std::string> positions;
    for (int i = 0; i < 8; ++i) positions.emplace_back(stated.text(fmt::format("position{}", i)));
    return draft.become(
        "soundscape",
        {{"soundscape", toLower(trim(stated.text("soundscape")))},
         {"radius", entity.isA("env_soundscape_triggerable") ? 0.0F : entity.number("radius")},
         {"positions", std::move(positions)}});
  }
  constexpr std::int32_t kLoopedOn = 1;
  constexpr std::int32_t kLoopedOff = 2;
  const bool isSpeaker = entity.isA("target_speaker");
  std::string file(isSpeaker                         ? trim(entity.text("noise"))
                   : draft.engine() == Engine::Quake ? quakeAmbienceOf(entity)
                                                     : "");
  if (file.empty()) return;
  if (!endsWithNoCase(file, ".wav")) file += ".wav";
  draft.actor.enabled = !isSpeaker || draft.flag(kLoopedOn);
  draft.become(
      "sound",
      {{"volume", isSpeaker ? saturate(numberOr(entity, "volume", 1)) : 0.5F},
       {"pitch", 1.0F},
       {"level", levelOfAttenuation(isSpeaker ? numberOr(entity, "attenuation", 1) : 1.25F)},
       {"loops", !isSpeaker || draft.flag(kLoopedOn | kLoopedOff)},
       {"source", std::string()}});
  draft.addSound("play", file);
}

void describeBreakable(const ActorDraft& draft) {
  constexpr std::int32_t kOnlyByTrigger = 1;
  constexpr std::int32_t kByTouch = 2;
  constexpr std::int32_t kByPressure = 4;
  constexpr std::array kMaterials{"glass",    "crate",   "metal",   "flesh",
                                  "concrete", "ceiling", "computer"};
  const Entity& entity = draft.entity;
  const auto material = static_cast<std::size_t>(entity.integer("material"));
  constexpr std::size_t kUnbreakableGlass = 7;
  const bool isBrush = entity.isAnyOf("func_breakable*");
  const bool takesDamage = !draft.isSource() || entity.number("health") > 0;
  draft.become("breakable", {{"health", numberOr(entity, "health", 1)},
                             {"shootable", takesDamage && material != kUnbreakableGlass &&
                                               !(isBrush && draft.flag(kOnlyByTrigger))},
                             {"breaksOnTouch", isBrush && draft.flag(kByTouch)},
                             {"breaksUnderfoot", isBrush && draft.flag(kByPressure)}});
  if (draft.isSource() && material < kMaterials.size())
    draft.addSound("break", fmt::format("breakable.{}", kMaterials[material]));
}

void describeShape(const ActorDraft& draft) {
  // Quake II's wall spawns by a trigger, toggles or starts on.
  constexpr std::int32_t kSwitchedWall = 1 | 2 | 4;
  const Entity& entity = draft.entity;
  if (entity.isAnyOf("func_brush func_monitor func_reflective_glass")) {
    return draft.become("brush", {{"solidFollows", entity.integer("solidity") == 0}});
  }
  if (entity.isA("func_wall_toggle") ||
      (entity.isA("func_wall") && draft.engine() == Engine::Quake2 && draft.flag(kSwitchedWall))) {
    draft.actor.enabled = draft.actor.seen;
    return draft.become("brush", {{"solidFollows", true}});
  }
  if (entity.isAnyOf("func_breakable* func_physbox* func_explosive"))
    return describeBreakable(draft);
  if (draft.isSource() && !drawnModel(entity).empty())
    draft.become("prop", {{"skin", static_cast<float>(entity.integer("skin"))},
                          {"sequence", toLower(draft.text("DefaultAnim"))}});
}

void describeGlow(const ActorDraft& draft) {
  constexpr std::int32_t kStartsOn = 1;
  const Entity& entity = draft.entity;
  if (entity.isAnyOf("light*") && draft.isNamed() &&
      entity.integer("style") >= kFirstSwitchedStyle) {
    draft.actor.enabled = !startsDark(entity);
    return draft.become("light", {{"style", static_cast<float>(entity.integer("style"))},
                                  {"pattern", draft.text("pattern")}});
  }
  if (!entity.isAnyOf("env_sprite* env_glow env_lightglow env_beam env_laser env_sun "
                      "point_spotlight beam_spotlight") ||
      entity.isA("env_spritetrail"))
    return;
  const bool isOn = entity.isAnyOf("env_glow env_lightglow env_sun") || draft.flag(kStartsOn) ||
                    (!draft.isNamed() && !entity.isAnyOf("point_spotlight beam_spotlight"));
  draft.actor.enabled = isOn && draft.actor.seen;
  draft.become("glow");
}

void describeScreenEffect(const ActorDraft& draft) {
  constexpr std::int32_t kFadesIn = 1;
  constexpr std::int32_t kFadeStays = 8;
  constexpr std::int32_t kShakesEverywhere = 1;
  constexpr std::int32_t kCameraFreezes = 4;
  constexpr std::int32_t kCameraHolds = 8;
  const Entity& entity = draft.entity;
  if (entity.isAnyOf("game_text game_text_tf env_hudhint env_message env_instructor_hint")) {
    const bool hasPlace = entity.isA("game_text");
    draft.become(
        "text",
        {{"text", draft.text(entity.isA("env_instructor_hint") ? "hint_caption" : "message")},
         {"place", std::vector{hasPlace ? entity.number("x", -1) : -1,
                               hasPlace ? entity.number("y", -1) : 0.7F}},
         {"color", hasPlace ? srgbColourOf(entity, "color") : Vec3(1)},
         {"seconds",
          hasPlace ? entity.number("fadein") + entity.number("holdtime") + entity.number("fadeout")
                   : 4},
         {"channel", hasPlace ? entity.number("channel") : -1}});
  }
  if (entity.isA("env_fade")) {
    draft.become("fade", {{"color", srgbColourOf(entity, "rendercolor", Vec3(0))},
                          {"alpha", saturate(entity.number("renderamt", 255) / 255)},
                          {"seconds", entity.number("duration")},
                          {"hold", draft.flag(kFadeStays) ? -1 : entity.number("holdtime")},
                          {"clears", draft.flag(kFadesIn)}});
  }
  if (entity.isA("env_shake")) {
    draft.become("shake",
                 {{"amplitude", std::min(entity.number("amplitude"), 16.0F)},
                  {"frequency", entity.number("frequency")},
                  {"seconds", entity.number("duration")},
                  {"radius", draft.flag(kShakesEverywhere) ? 0 : entity.number("radius")}});
  }
  if (entity.isAnyOf("point_viewcontrol* trigger_camera")) {
    const bool isEndless = draft.isSource() && draft.flag(kCameraHolds);
    draft.actor.enabled = false;
    draft.become("camera", {{"target", draft.text("target")},
                            {"seconds", isEndless ? -1 : entity.number("wait", 10)},
                            {"freezes", draft.flag(kCameraFreezes)}});
  }
}

void describeAtmosphere(const ActorDraft& draft) {
  constexpr std::int32_t kMaster = 1;
  const Entity& entity = draft.entity;
  if (entity.isA("env_tonemap_controller")) draft.become("exposure");
  if (!entity.isA("env_fog_controller")) return;
  draft.actor.enabled = draft.truth("fogenable");
  draft.become("fog", {{"color", srgbColourOf(entity, "fogcolor", Vec3(0))},
                       {"start", entity.number("fogstart")},
                       {"end", entity.number("fogend")},
                       {"maxDensity", saturate(entity.number("fogmaxdensity", 1))},
                       {"isMaster", draft.flag(kMaster)}});
}

void describePlace(const ActorDraft& draft) {
  const Entity& entity = draft.entity;
  if (const std::optional<int> rank = rankAsStart(entity)) {
    const float originHeight = draft.isSource() ? 0.0F : draft.isQuakeOrQuake2() ? 24.0F : 36.0F;
    draft.become("start", {{"rank", static_cast<float>(*rank)}, {"lift", -originHeight}});
  }
  if (entity.isA("func_useableladder"))
    draft.become("ladder",
                 {{"ends", numbersOf({entity.vector("point0"), entity.vector("point1")})}});
}

}  // namespace

void describeFixture(const ActorDraft& draft) {
  for (const auto describe : {describeSound, describeParticles, describeShape, describeGlow,
                              describeScreenEffect, describeAtmosphere, describePlace}) {
    if (draft.actor.kind == "plain") describe(draft);
  }
}

}  // namespace bsp_to_glb::game
