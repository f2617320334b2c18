#include "bsp_to_glb/output/job.hpp"
#include "bsp_to_glb/output/sidecars/gameplay.hpp"

namespace bsp_to_glb::output {
namespace {

/// Keys of a map can multiply to more than a float holds, and JSON has no word for that.
template <class Value>
Value finiteSetting(Value value) {
  if constexpr (std::is_same_v<Value, float>) {
    return std::isfinite(value) ? value : 0;
  } else if constexpr (std::is_same_v<Value, Vec3>) {
    return isFinite(value) ? value : Vec3(0);
  } else if constexpr (std::is_same_v<Value, std::vector<float>>) {
    for (float& number : value) number = finiteSetting(number);
    return value;
  } else {
    return value;
  }
}

void writeMovement(JsonWriter& json, const level::Movement& movement) {
  json.field("width", movement.width);
  json.field("height", movement.height);
  json.field("duckedHeight", movement.duckedHeight);
  json.field("eyeHeight", movement.eyeHeight);
  json.field("duckedEyeHeight", movement.duckedEyeHeight);
  json.field("duckSeconds", movement.duckSeconds);
  json.field("gravity", movement.gravity);
  json.field("jumpSpeed", movement.jumpSpeed);
  json.field("speed", movement.speed);
  json.field("friction", movement.friction);
  json.field("stopSpeed", movement.stopSpeed);
  json.field("acceleration", movement.acceleration);
  json.field("airAcceleration", movement.airAcceleration);
  json.field("airSpeed", movement.airSpeed);
  json.field("stepHeight", movement.stepHeight);
  json.field("ladderSpeed", movement.ladderSpeed);
}

void writeWire(JsonWriter& json, const level::Wire& wire) {
  json.field("output", wire.output);
  json.field("target", wire.target);
  json.field("input", wire.input);
  if (!wire.parameter.empty()) json.field("parameter", wire.parameter);
  if (wire.delay != 0) json.field("delay", wire.delay);
  if (wire.times != 0) json.field("times", wire.times);
}

/// A map has thousands, so what most of them share is left out.
void writeActor(JsonWriter& json, const level::Actor& actor) {
  json.field("entityIndex", actor.entityIndex);
  json.field("classname", actor.classname);
  if (!actor.name.empty()) json.field("name", actor.name);
  json.field("kind", actor.kind);
  json.field("origin", actor.placement.origin);
  if (actor.placement.angles != Vec3(0)) json.field("angles", actor.placement.angles);
  json.fieldIfSet("parent", actor.parent);
  if (!actor.attachment.empty()) json.field("attachment", actor.attachment);
  if (!actor.present) json.field("present", false);
  if (!actor.seen) json.field("seen", false);
  if (actor.solid) json.field("solid", true);
  if (!actor.enabled) json.field("enabled", false);
  if (!actor.settings.empty())
    json.object("settings", [&] { writeSettings(json, actor.settings); });
  if (!actor.sounds.empty()) {
    json.object("sounds", [&] {
      for (const auto& [occasion, name] : actor.sounds) json.field(occasion, name);
    });
  }
  if (!actor.wires.empty())
    json.objects("wires", actor.wires, [&](const level::Wire& wire) { writeWire(json, wire); });
}

}  // namespace

void writeSettings(JsonWriter& json, const level::Settings& settings) {
  for (const auto& [name, setting] : settings) {
    json.key(name);
    std::visit([&](const auto& value) { json.value(finiteSetting(value)); }, setting);
  }
}

void writeLogicFields(JsonWriter& json, const level::Logic& logic) {
  json.object("movement", [&] { writeMovement(json, logic.movement); });
  json.objects("actors", logic.actors, [&](const level::Actor& actor) { writeActor(json, actor); });
}

void writeLogic(const Job& job, const Path& path) {
  const std::optional<level::Logic>& logic = job.input().level().logic;
  job.sink().writeJson(path, [&](JsonWriter& json) {
    json.object([&] {
      json.field("schema", "bsp-to-glb/logic");
      json.field("schemaVersion", 1);
      if (logic) writeLogicFields(json, *logic);
    });
  });
}

}  // namespace bsp_to_glb::output
