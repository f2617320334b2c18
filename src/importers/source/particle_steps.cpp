// A particle system is a list of steps: emitters, initializers, operators and renderers. Each row
// of the tables below turns one of the game's steps into a kind that the player runs, and says
// which attribute gives each of its settings. The game's own steps are closed code, so their names
// and attributes are those of real files.
#include "bsp_to_glb/importers/source/particle_steps.hpp"

#include <algorithm>
#include <numbers>

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::importers::source {
namespace {

constexpr float kPerDegree = std::numbers::pi_v<float> / 180;
constexpr float kPerByte = 1.0F / 255;

/// One setting of a step. It has the type of its fallback; text stands for a particle's field.
struct StepSetting {
  std::string_view name;
  /// Empty for a constant.
  std::string_view attribute;
  level::Setting fallback;
  /// From the file's units to ours. The fallback is in the file's.
  float factor = 1;
};

struct StepRule {
  /// Today's name, and that in old files.
  std::array<std::string_view, 2> names;
  std::string_view kind;
  std::vector<StepSetting> settings;
};

/// By the numbers of particles.h in the Source SDK.
std::string fieldNameOf(float number) {
  constexpr std::array<std::string_view, 17> kFields{
      "position", "lifetime",       "",      "radius",   "roll",        "rollSpeed",
      "color",    "alpha",          "birth", "sequence", "trailLength", "",
      "yaw",      "secondSequence", "",      "",         "secondAlpha"};
  return std::string(
      number >= 0 && number < kFields.size() ? kFields[static_cast<std::size_t>(number)] : "");
}

StepSetting fieldIs(const char* field) {
  return {"field", "", std::string(field)};
}

std::vector<StepRule> emitterRules() {
  return {
      {{"emit_continuously"},
       "continuous",
       {{"start", "emission_start_time", 0.0F},
        {"rate", "emission_rate", 100.0F},
        {"duration", "emission_duration", 0.0F}}},
      {{"emit_instantaneously"},
       "burst",
       {{"start", "emission_start_time", 0.0F},
        {"count", "num_to_emit", 100.0F},
        {"least", "num_to_emit_minimum", -1.0F}}},
      {{"emit to maintain count"},
       "maintain",
       {{"start", "emission start time", 0.0F}, {"count", "count to maintain", 100.0F}}},
  };
}

std::vector<StepRule> randomRules() {
  return {
      {{"Lifetime Random", "lifetime_random"},
       "random",
       {fieldIs("lifetime"),
        {"min", "lifetime_min", 0.0F},
        {"max", "lifetime_max", 0.0F},
        {"exponent", "lifetime_random_exponent", 1.0F}}},
      {{"Radius Random", "radius_random"},
       "random",
       {fieldIs("radius"),
        {"min", "radius_min", 1.0F},
        {"max", "radius_max", 1.0F},
        {"exponent", "radius_random_exponent", 1.0F}}},
      {{"Alpha Random", "alpha_random"},
       "random",
       {fieldIs("alpha"),
        {"min", "alpha_min", 255.0F, kPerByte},
        {"max", "alpha_max", 255.0F, kPerByte},
        {"exponent", "alpha_random_exponent", 1.0F}}},
      {{"Trail Length Random", "trail_length_random"},
       "random",
       {fieldIs("trailLength"),
        {"min", "length_min", 0.1F},
        {"max", "length_max", 0.1F},
        {"exponent", "length_random_exponent", 1.0F}}},
      {{"Rotation Random", "rotation_random"},
       "random",
       {fieldIs("roll"),
        {"base", "rotation_initial", 0.0F, kPerDegree},
        {"min", "rotation_offset_min", 0.0F, kPerDegree},
        {"max", "rotation_offset_max", 360.0F, kPerDegree},
        {"exponent", "rotation_random_exponent", 1.0F},
        {"flips", "randomly_flip_direction", false}}},
      {{"Rotation Yaw Random", "rotation_yaw_random"},
       "random",
       {fieldIs("yaw"),
        {"base", "yaw_initial", 0.0F, kPerDegree},
        {"min", "yaw_offset_min", 0.0F, kPerDegree},
        {"max", "yaw_offset_max", 360.0F, kPerDegree},
        {"exponent", "yaw_random_exponent", 1.0F}}},
      {{"Rotation Speed Random"},
       "random",
       {fieldIs("rollSpeed"),
        {"base", "rotation_speed_constant", 0.0F, kPerDegree},
        {"min", "rotation_speed_random_min", 0.0F, kPerDegree},
        {"max", "rotation_speed_random_max", 360.0F, kPerDegree},
        {"exponent", "rotation_speed_random_exponent", 1.0F},
        {"flips", "randomly_flip_direction", true}}},
      {{"Sequence Random", "sequence_random"},
       "randomWhole",
       {fieldIs("sequence"), {"min", "sequence_min", 0.0F}, {"max", "sequence_max", 0.0F}}},
      {{"Sequence Two Random", "second_sequence_random"},
       "randomWhole",
       {fieldIs("secondSequence"), {"min", "sequence_min", 0.0F}, {"max", "sequence_max", 0.0F}}},
      {{"Color Random", "color_random"},
       "randomColor",
       {{"from", "color1", Vec3(255), kPerByte}, {"to", "color2", Vec3(255), kPerByte}}},
      {{"Rotation Yaw Flip Random", "Randomly Flip Yaw"},
       "flip",
       {{"share", "Flip Percentage", 0.5F}}},
      {{"Lifetime From Sequence", "lifetime_from_sequence"},
       "lifetimeOfSequence",
       {{"framesPerSecond", "Frames Per Second", 30.0F}}},
      {{"Lifetime from Time to Impact"}, "dieOnImpact", {}},
  };
}

std::vector<StepRule> placingRules() {
  const Vec3 none(0);
  return {
      {{"Position Within Sphere Random", "position_within_sphere"},
       "sphere",
       {{"point", "control_point_number", 0.0F},
        {"least", "distance_min", 0.0F},
        {"most", "distance_max", 0.0F},
        {"bias", "distance_bias", Vec3(1)},
        {"absolute", "distance_bias_absolute_value", none},
        {"isLocal", "bias in local system", false},
        {"leastSpeed", "speed_min", 0.0F},
        {"mostSpeed", "speed_max", 0.0F},
        {"exponent", "speed_random_exponent", 1.0F},
        {"localMin", "speed_in_local_coordinate_system_min", none},
        {"localMax", "speed_in_local_coordinate_system_max", none}}},
      {{"Position Within Box Random", "position_within_box"},
       "box",
       {{"point", "control point number", 0.0F}, {"min", "min", none}, {"max", "max", none}}},
      {{"Position Modify Offset Random", "position_offset_random"},
       "offset",
       {{"point", "control_point_number", 0.0F},
        {"min", "offset min", none},
        {"max", "offset max", none},
        {"isLocal", "offset in local space 0/1", false},
        {"byRadius", "offset proportional to radius 0/1", false}}},
      {{"Position Modify Warp Random", "position_warp_random"},
       "warp",
       {{"point", "control point number", 0.0F},
        {"min", "warp min", Vec3(1)},
        {"max", "warp max", Vec3(1)},
        {"seconds", "warp transition time (treats min/max as start/end sizes)", 0.0F},
        {"start", "warp transition start time", 0.0F},
        {"reverses", "reverse warp (0/1)", false}}},
      {{"Position From Parent Particles", "Position from Parent Cache"},
       "fromParent",
       {{"velocityShare", "Inherited Velocity Scale", 0.0F}}},
      {{"Velocity Random", "random_velocity"},
       "velocity",
       {{"point", "control_point_number", 0.0F},
        {"leastSpeed", "random_speed_min", 0.0F},
        {"mostSpeed", "random_speed_max", 0.0F},
        {"localMin", "speed_in_local_coordinate_system_min", none},
        {"localMax", "speed_in_local_coordinate_system_max", none}}},
      {{"Velocity Noise", "Initial Velocity Noise"},
       "velocityNoise",
       {{"point", "Control Point Number", 0.0F},
        {"timeScale", "Time Noise Coordinate Scale", 1.0F},
        {"spaceScale", "Spatial Noise Coordinate Scale", 0.01F},
        {"min", "output minimum", none},
        {"max", "output maximum", Vec3(1)},
        {"isLocal", "Apply Velocity in Local Space (0/1)", false}}},
  };
}

std::vector<StepRule> remapRules() {
  const StepSetting output{"field", "output field", std::string("radius")};
  const StepSetting scales{"scales", "output is scalar of initial random range", false};
  const StepSetting low{"min", "output minimum", 0.0F};
  const StepSetting high{"max", "output maximum", 1.0F};
  return {
      {{"Remap Initial Scalar"},
       "remap",
       {output,
        scales,
        low,
        high,
        {"input", "input field", std::string("birth")},
        {"from", "input minimum", 0.0F},
        {"to", "input maximum", 1.0F},
        {"onlyWithin", "only active within specified input range", false}}},
      {{"Remap Initial Distance to Control Point to Scalar",
        "Remap Distance to Control Point to Scalar"},
       "remapDistance",
       {output,
        scales,
        low,
        high,
        {"point", "control point", 0.0F},
        {"from", "distance minimum", 0.0F},
        {"to", "distance maximum", 128.0F},
        {"onlyWithin", "only active within specified distance", false}}},
      {{"Remap Noise to Scalar", "Initial Scalar Noise"},
       "remapNoise",
       {output,
        low,
        high,
        {"timeScale", "time noise coordinate scale", 0.1F},
        {"spaceScale", "spatial noise coordinate scale", 0.001F}}},
      {{"Remap Control Point to Vector"},
       "remapPoint",
       {{"field", "output field", std::string("position")},
        scales,
        {"point", "input control point number", 0.0F},
        {"from", "input minimum", Vec3(0)},
        {"to", "input maximum", Vec3(0)},
        {"min", "output minimum", Vec3(0)},
        {"max", "output maximum", Vec3(0)},
        {"offsets", "offset position", false}}},
  };
}

std::vector<StepSetting> oscillationOf(const char* field, const level::Setting& zero,
                                       const level::Setting& one) {
  return {{"field", "oscillation field", std::string(field)},
          {"leastRate", "oscillation rate min", zero},
          {"mostRate", "oscillation rate max", zero},
          {"leastFrequency", "oscillation frequency min", one},
          {"mostFrequency", "oscillation frequency max", one},
          {"byLife", "proportional 0/1", true},
          {"timesByLife", "start/end proportional", true},
          {"leastStart", "start time min", 0.0F},
          {"mostStart", "start time max", 0.0F},
          {"leastEnd", "end time min", 1.0F},
          {"mostEnd", "end time max", 1.0F},
          {"multiplier", "oscillation multiplier", 2.0F},
          {"phase", "oscillation start phase", 0.5F}};
}

std::vector<StepRule> changingRules() {
  return {
      {{"Lifespan Decay", "lifespan_decay"}, "decay", {}},
      {{"Lifespan Minimum Velocity Decay"}, "decayWhenSlow", {{"speed", "minimum velocity", 1.0F}}},
      {{"Radius Scale", "radius_scale"},
       "scaleRadius",
       {{"start", "start_time", 0.0F},
        {"end", "end_time", 1.0F},
        {"from", "radius_start_scale", 1.0F},
        {"to", "radius_end_scale", 1.0F},
        {"eases", "ease_in_and_out", false},
        {"bias", "scale_bias", 0.5F}}},
      {{"Alpha Fade In Random", "alpha_fade_in_random"},
       "fadeIn",
       {{"least", "fade in time min", 0.25F},
        {"most", "fade in time max", 0.25F},
        {"exponent", "fade in time exponent", 1.0F},
        {"byLife", "proportional 0/1", true}}},
      {{"Alpha Fade Out Random", "alpha_fade_out_random"},
       "fadeOut",
       {{"least", "fade out time min", 0.25F},
        {"most", "fade out time max", 0.25F},
        {"exponent", "fade out time exponent", 1.0F},
        {"byLife", "proportional 0/1", true},
        {"eases", "ease in and out", true},
        {"bias", "fade bias", 0.5F}}},
      {{"Alpha Fade and Decay", "alpha_fade"},
       "fadeAndDecay",
       {{"from", "start_alpha", 1.0F},
        {"to", "end_alpha", 0.0F},
        {"inStart", "start_fade_in_time", 0.0F},
        {"inEnd", "end_fade_in_time", 0.5F},
        {"outStart", "start_fade_out_time", 0.5F},
        {"outEnd", "end_fade_out_time", 1.0F}}},
      {{"Color Fade", "color_fade"},
       "fadeColor",
       {{"color", "color_fade", Vec3(255), kPerByte},
        {"start", "fade_start_time", 0.0F},
        {"end", "fade_end_time", 1.0F},
        {"eases", "ease_in_and_out", true}}},
      {{"Rotation Spin Roll", "rotation_spin"},
       "spin",
       {{"rate", "spin_rate_degrees", 0.0F, kPerDegree},
        {"leastRate", "spin_rate_min", 0.0F, kPerDegree},
        {"stop", "spin_stop_time", 0.0F}}},
      {{"Rotation Basic", "rotation_movement"}, "turn", {}},
      {{"Oscillate Scalar", "oscillate_scalar"}, "oscillate", oscillationOf("alpha", 0.0F, 1.0F)},
      {{"Oscillate Vector", "oscillate_vector"},
       "oscillateVector",
       oscillationOf("position", Vec3(0), Vec3(1))},
  };
}

std::vector<StepRule> movingRules() {
  return {
      {{"Movement Basic", "basic_movement"},
       "move",
       {{"gravity", "gravity", Vec3(0)}, {"drag", "drag", 0.0F}}},
      {{"Movement Max Velocity"}, "limitSpeed", {{"speed", "Maximum Velocity", 0.0F}}},
      {{"Movement Lock to Control Point", "postion_lock_to_controlpoint"},
       "follow",
       {{"point", "control_point_number", 0.0F},
        {"leastStart", "start_fadeout_min", 1.0F},
        {"mostStart", "start_fadeout_max", 1.0F},
        {"leastEnd", "end_fadeout_min", 1.0F},
        {"mostEnd", "end_fadeout_max", 1.0F},
        {"turns", "lock rotation", false}}},
      {{"Set Control Point Positions"},
       "setPoints",
       {{"point1", "First Control Point Number", 1.0F},
        {"place1", "First Control Point Location", Vec3(128, 0, 0)},
        {"point2", "Second Control Point Number", 2.0F},
        {"place2", "Second Control Point Location", Vec3(0, 128, 0)},
        {"point3", "Third Control Point Number", 3.0F},
        {"place3", "Third Control Point Location", Vec3(-128, 0, 0)},
        {"point4", "Fourth Control Point Number", 4.0F},
        {"place4", "Fourth Control Point Location", Vec3(0, -128, 0)},
        {"inWorld", "Set positions in world space", false},
        {"point", "Control Point to offset positions from", 0.0F}}},
      {{"random force"},
       "randomForce",
       {{"min", "min force", Vec3(0)}, {"max", "max force", Vec3(0)}}},
      {{"twist around axis"},
       "twist",
       {{"force", "amount of force", 0.0F},
        {"axis", "twist axis", Vec3(0, 0, 1)},
        {"isLocal", "object local space axis 0/1", false}}},
      {{"Pull towards control point"},
       "pull",
       {{"force", "amount of force", 0.0F},
        {"falloff", "falloff power", 2.0F},
        {"point", "control point number", 0.0F}}},
      {{"Collision via traces"},
       "collide",
       {{"bounce", "amount of bounce", 0.0F},
        {"slide", "amount of slide", 0.0F},
        {"kills", "kill particle on collision", false}}},
  };
}

std::vector<StepRule> rendererRules() {
  const StepSetting rate{"rate", "animation rate", 0.1F};
  return {
      {{"render_animated_sprites"},
       "sprites",
       {rate,
        {"fitsLifetime", "animation_fit_lifetime", false},
        {"rateIsFrames", "use animation rate as FPS", false},
        {"orientation", "orientation_type", 0.0F}}},
      {{"render_sprite_trail"},
       "trails",
       {rate,
        {"fadeIn", "length fade in time", 0.0F},
        {"least", "min length", 0.0F},
        {"most", "max length", 2000.0F}}},
      {{"render_rope"},
       "rope",
       {{"texelSize", "texel_size", 4.0F}, {"scrollRate", "texture_scroll_rate", 0.0F}}},
  };
}

std::vector<StepRule> joinedRules(std::initializer_list<std::vector<StepRule>> lists) {
  std::vector<StepRule> all;
  for (const std::vector<StepRule>& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

level::Setting readStepSetting(const StepSetting& setting, const dmx::Element& element) {
  const dmx::Attribute* stated =
      setting.attribute.empty() ? nullptr : element.find(setting.attribute);
  if (const auto* number = std::get_if<float>(&setting.fallback))
    return (stated != nullptr ? stated->numbers.x : *number) * setting.factor;
  if (const auto* vector = std::get_if<Vec3>(&setting.fallback))
    return (stated != nullptr ? Vec3(stated->numbers) : *vector) * setting.factor;
  if (stated == nullptr) return setting.fallback;
  if (std::holds_alternative<bool>(setting.fallback)) return stated->numbers.x != 0;
  return fieldNameOf(stated->numbers.x);
}

level::Settings readStepSettings(const std::vector<StepSetting>& settings,
                                 const dmx::Element& element) {
  level::Settings read;
  for (const StepSetting& setting : settings)
    read[setting.name] = readStepSetting(setting, element);
  return read;
}

}  // namespace

level::ParticleSystem translateParticleSystem(const dmx::Element& definition,
                                              std::span<const dmx::Element> elements) {
  static const std::vector<StepRule> kEmitters = emitterRules();
  static const std::vector<StepRule> kInitializers =
      joinedRules({randomRules(), placingRules(), remapRules()});
  static const std::vector<StepRule> kOperators =
      joinedRules({changingRules(), movingRules(), remapRules()});
  static const std::vector<StepRule> kRenderers = rendererRules();
  level::ParticleSystem system{
      .name = toLower(definition.name),
      .look = {.materialName = std::string(definition.text("material"))},
      .settings = readStepSettings({{"mostParticles", "max_particles", 1000.0F},
                                    {"initialParticles", "initial_particles", 0.0F},
                                    {"drawDistance", "maximum draw distance", 100'000.0F},
                                    {"radius", "radius", 5.0F},
                                    {"color", "color", Vec3(255), kPerByte},
                                    {"roll", "rotation", 0.0F, kPerDegree},
                                    {"rollSpeed", "rotation_speed", 0.0F, kPerDegree},
                                    {"sequence", "sequence_number", 0.0F}},
                                   definition)};
  const dmx::Attribute* colour = definition.find("color");
  system.settings["alpha"] = colour != nullptr ? colour->numbers.a * kPerByte : 1.0F;

  const auto add = [&](std::string_view list, const std::vector<StepRule>& rules,
                       std::vector<level::ParticleStep>& steps) {
    const std::span<const std::uint32_t> listed = definition.elements(list);
    for (const std::uint32_t index :
         listed.first(std::min(listed.size(), limits::kParticleSteps))) {
      const std::string_view name = elements[index].text("functionName");
      const auto rule = std::find_if(rules.begin(), rules.end(), [&](const StepRule& each) {
        return !name.empty() &&
               (equalsNoCase(name, each.names[0]) || equalsNoCase(name, each.names[1]));
      });
      if (rule == rules.end()) {
        system.unknownSteps.emplace_back(name);
      } else {
        steps.push_back(
            {.kind = rule->kind, .settings = readStepSettings(rule->settings, elements[index])});
      }
    }
  };
  add("emitters", kEmitters, system.emitters);
  add("initializers", kInitializers, system.initializers);
  for (const std::string_view list : {"forces", "operators", "constraints"})
    add(list, kOperators, system.operators);
  add("renderers", kRenderers, system.renderers);
  return system;
}

}  // namespace bsp_to_glb::importers::source
