// The rules are those of the entities' own files in the Source SDK, such as sound.cpp, lights.cpp,
// func_break.cpp and EnvFade.cpp, and of their namesakes in the older engines.
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/actors.hpp"
#include "bsp_to_glb/game/coded_particles.hpp"
#include "bsp_to_glb/game/light_styles.hpp"
#include "bsp_to_glb/game/player_start.hpp"
#include "bsp_to_glb/game/source_rules.hpp"
#include "bsp_to_glb/game/strokes.hpp"

namespace bsp_to_glb::game {
namespace {

constexpr std::int32_t kStartsSilent = 16;
constexpr std::int32_t kNotLooped = 32;

float levelOfAttenuation(float attenuation) {
  return attenuation > 0 ? 50 + 20 / attenuation : 0;
}

void describeAmbientGeneric(const ActorDraft& draft) {
  const Entity& entity = draft.entity;
  const float radius = numberOr(entity, "radius", 1250);
  float level = 40 + 20 * std::log10(std::max(radius, 1.0F) / 36);
  if (!draft.isSource())
    level = levelOfAttenuation(draft.flag(2) ? 2 : draft.flag(8) ? 0.8F : 1.25F);
  draft.actor.enabled = !draft.flag(kStartsSilent | kNotLooped);
  draft.become("sound", {{"volume", saturate(entity.number("health", 10) / 10)},
                         {"pitch", std::clamp(numberOr(entity, "pitch", 100), 1.0F, 255.0F) / 100},
                         {"level", draft.flag(1) ? 0.0F : level},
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
  const bool isSpeaker = entity.isA("target_speaker");
  std::string file(isSpeaker                         ? trim(entity.text("noise"))
                   : draft.engine() == Engine::Quake ? quakeAmbienceOf(entity)
                                                     : "");
  if (file.empty()) return;
  if (!endsWithNoCase(file, ".wav")) file += ".wav";
  draft.actor.enabled = !isSpeaker || draft.flag(1);
  draft.become(
      "sound",
      {{"volume", isSpeaker ? saturate(numberOr(entity, "volume", 1)) : 0.5F},
       {"pitch", 1.0F},
       {"level", levelOfAttenuation(isSpeaker ? numberOr(entity, "attenuation", 1) : 1.25F)},
       {"loops", !isSpeaker || draft.flag(3)},
       {"source", std::string()}});
  draft.addSound("play", file);
}

void describeBreakable(const ActorDraft& draft) {
  constexpr std::array kMaterials{"glass",    "crate",   "metal",   "flesh",
                                  "concrete", "ceiling", "computer"};
  const Entity& entity = draft.entity;
  const auto material = static_cast<std::size_t>(entity.integer("material"));
  constexpr std::size_t kUnbreakableGlass = 7;
  const bool isBrush = entity.isAnyOf("func_breakable*");
  const bool takesDamage = !draft.isSource() || entity.number("health") > 0;
  draft.become("breakable", {{"health", numberOr(entity, "health", 1)},
                             {"shootable", takesDamage && material != kUnbreakableGlass &&
                                               !(isBrush && draft.flag(1))},
                             {"breaksOnTouch", isBrush && draft.flag(2)},
                             {"breaksUnderfoot", isBrush && draft.flag(4)}});
  if (draft.isSource() && material < kMaterials.size())
    draft.addSound("break", fmt::format("breakable.{}", kMaterials[material]));
}

void describeShape(const ActorDraft& draft) {
  const Entity& entity = draft.entity;
  if (entity.isAnyOf("func_brush func_monitor func_reflective_glass")) {
    return draft.become("brush", {{"solidFollows", entity.integer("solidity") == 0}});
  }
  if (entity.isA("func_wall_toggle") ||
      (entity.isA("func_wall") && draft.engine() == Engine::Quake2 && draft.flag(7))) {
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
  constexpr std::int32_t kFirstSwitchedStyle = 32;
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
  const bool startsOn = entity.isAnyOf("env_glow env_lightglow env_sun") || draft.flag(1) ||
                        (!draft.isNamed() && !entity.isAnyOf("point_spotlight beam_spotlight"));
  draft.actor.enabled = startsOn && draft.actor.seen;
  draft.become("glow");
}

Vec3 byteColourOf(const Entity& entity, std::string_view key, float fallback) {
  return saturate(entity.vector(key, Vec3(fallback)) / 255.0F);
}

void describeScreenEffect(const ActorDraft& draft) {
  const Entity& entity = draft.entity;
  if (entity.isAnyOf("game_text game_text_tf env_hudhint env_message env_instructor_hint")) {
    const bool hasPlace = entity.isA("game_text");
    draft.become(
        "text",
        {{"text", draft.text(entity.isA("env_instructor_hint") ? "hint_caption" : "message")},
         {"place", std::vector{hasPlace ? entity.number("x", -1) : -1,
                               hasPlace ? entity.number("y", -1) : 0.7F}},
         {"color", hasPlace ? byteColourOf(entity, "color", 255) : Vec3(1)},
         {"seconds",
          hasPlace ? entity.number("fadein") + entity.number("holdtime") + entity.number("fadeout")
                   : 4},
         {"channel", hasPlace ? entity.number("channel") : -1}});
  }
  if (entity.isA("env_fade")) {
    draft.become("fade", {{"color", byteColourOf(entity, "rendercolor", 0)},
                          {"alpha", saturate(entity.number("renderamt", 255) / 255)},
                          {"seconds", entity.number("duration")},
                          {"hold", draft.flag(8) ? -1 : entity.number("holdtime")},
                          {"clears", draft.flag(1)}});
  }
  if (entity.isA("env_shake")) {
    draft.become("shake", {{"amplitude", std::min(entity.number("amplitude"), 16.0F)},
                           {"frequency", entity.number("frequency")},
                           {"seconds", entity.number("duration")},
                           {"radius", draft.flag(1) ? 0 : entity.number("radius")}});
  }
  if (entity.isAnyOf("point_viewcontrol* trigger_camera")) {
    const bool isEndless = draft.isSource() && draft.flag(8);
    draft.actor.enabled = false;
    draft.become("camera", {{"target", draft.text("target")},
                            {"seconds", isEndless ? -1 : entity.number("wait", 10)},
                            {"freezes", draft.flag(4)}});
  }
}

void describeAir(const ActorDraft& draft) {
  const Entity& entity = draft.entity;
  if (entity.isA("env_tonemap_controller")) draft.become("exposure");
  if (!entity.isA("env_fog_controller")) return;
  draft.actor.enabled = draft.truth("fogenable");
  draft.become("fog", {{"color", byteColourOf(entity, "fogcolor", 0)},
                       {"start", entity.number("fogstart")},
                       {"end", entity.number("fogend")},
                       {"maxDensity", saturate(entity.number("fogmaxdensity", 1))},
                       {"isMaster", draft.flag(1)}});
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
                              describeScreenEffect, describeAir, describePlace}) {
    if (draft.actor.kind == "plain") describe(draft);
  }
}

}  // namespace bsp_to_glb::game
