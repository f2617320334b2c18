// The rules are those of logicentities.cpp, logicrelay.cpp, filters.cpp and point_template.cpp in
// the Source SDK, and of the older engines' files that trigger_actors.cpp names.
#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/actors.hpp"
#include "bsp_to_glb/game/entity_keys.hpp"

namespace bsp_to_glb::game {
namespace {

/// The values of keys such as "Case01" to "Case16". Absent ones are empty.
std::vector<std::string> numberedValues(const ActorDraft& draft, std::string_view stem, int count) {
  std::vector<std::string> values;
  for (int number = 1; number <= count; ++number)
    values.push_back(draft.text(fmt::format("{}{:02}", stem, number)));
  while (!values.empty() && values.back().empty()) values.pop_back();
  return values;
}

void describeTimer(const ActorDraft& draft) {
  constexpr std::int32_t kAlternates = 1;
  const Entity& entity = draft.entity;
  const bool isRandom = draft.truth("UseRandomTime");
  draft.become("timer", {{"least", entity.number(isRandom ? "LowerRandomBound" : "RefireTime")},
                         {"most", entity.number(isRandom ? "UpperRandomBound" : "RefireTime")},
                         {"alternates", draft.flag(kAlternates)}});
}

void describeFilter(const ActorDraft& draft) {
  const Entity& entity = draft.entity;
  level::Settings settings{{"negated", draft.truth("Negated")}, {"test", std::string("any")}};
  const auto test = [&](const char* subject, std::string value) {
    settings["test"] = std::string(subject);
    settings["value"] = std::move(value);
  };
  if (entity.isA("filter_activator_name")) test("name", draft.text("filtername"));
  if (entity.isA("filter_activator_class")) test("class", draft.text("filterclass"));
  if (entity.isA("filter_multi")) {
    settings["test"] = std::string(draft.truth("FilterType") ? "or" : "and");
    settings["filters"] = numberedValues(draft, "Filter", 10);
  }
  // A visitor is of every team and class, so that no spawn room shuts him in or out.
  if (std::get<std::string>(settings["test"]) == "any") settings["negated"] = false;
  draft.become("filter", std::move(settings));
}

void describeTemplate(const ActorDraft& draft) {
  constexpr std::int32_t kKeepsNames = 2;
  const EntityIndex& entities = draft.rules.entities();
  std::vector<float> members;
  for (const std::string& name : numberedValues(draft, "Template", 16)) {
    for (const Entity* member : entities.matching(name)) {
      if (member != &draft.entity) members.push_back(static_cast<float>(entities.indexOf(*member)));
    }
  }
  sortDistinct(members);
  draft.become("template",
               {{"members", std::move(members)}, {"renames", !draft.flag(kKeepsNames)}});
}

void describeSourceGate(const ActorDraft& draft) {
  constexpr std::int32_t kRelayFiresOnce = 1;
  constexpr std::int32_t kRelayRefiresFast = 2;
  constexpr std::int32_t kRemapIgnoresOutside = 1;
  constexpr std::int32_t kRemapClamps = 2;
  constexpr std::int32_t kMakerStartsItself = 1;
  const Entity& entity = draft.entity;
  if (entity.isA("logic_auto")) draft.become("auto");
  if (entity.isA("logic_relay"))
    draft.become("relay", {{"once", draft.flag(kRelayFiresOnce)},
                           {"waitsForItself", !draft.flag(kRelayRefiresFast)}});
  if (entity.isA("logic_timer")) describeTimer(draft);
  if (entity.isA("math_counter")) {
    draft.become("counter", {{"value", entity.number("startvalue")},
                             {"min", entity.number("min")},
                             {"max", entity.number("max")}});
  }
  if (entity.isA("math_remap")) {
    draft.become("remap", {{"from", std::vector{entity.number("in1"), entity.number("in2")}},
                           {"to", std::vector{entity.number("out1"), entity.number("out2")}},
                           {"ignoresOutside", draft.flag(kRemapIgnoresOutside)},
                           {"clamps", draft.flag(kRemapClamps)}});
  }
  if (entity.isA("logic_case"))
    draft.become("case", {{"cases", numberedValues(draft, "Case", 16)}});
  if (entity.isA("logic_branch")) draft.become("branch", {{"value", draft.truth("InitialValue")}});
  if (entity.isA("logic_branch_listener"))
    draft.become("branchListener", {{"branches", numberedValues(draft, "Branch", 16)}});
  if (entity.isA("logic_compare"))
    draft.become("compare", {{"value", entity.number("InitialValue")},
                             {"other", entity.number("CompareValue")}});
  if (entity.isAnyOf("filter_*")) describeFilter(draft);
  if (entity.isA("point_template")) describeTemplate(draft);
  if (entity.isA("env_entity_maker"))
    draft.become("maker", {{"template", draft.text("EntityTemplate")},
                           {"startsItself", draft.flag(kMakerStartsItself)}});
  if (entity.isA("point_teleport")) draft.become("teleporter", {{"target", draft.text("target")}});
  if (entity.isA("player_speedmod")) draft.become("speedModifier");
}

void describeOlderGate(const ActorDraft& draft) {
  constexpr std::int32_t kRelayFiresOnce = 1;
  constexpr std::int32_t kManagerClonesItself = 1;
  constexpr std::int32_t kTimerStartsOn = 1;
  const Entity& entity = draft.entity;
  if (entity.isAnyOf("trigger_auto trigger_always")) draft.become("auto");
  if (entity.isAnyOf(
          "trigger_relay trigger_key multi_manager target_explosion target_secret target_goal")) {
    const bool isGoldSrcRelay = draft.engine() == Engine::GoldSrc && entity.isA("trigger_relay");
    draft.become("relay", {{"once", isGoldSrcRelay && draft.flag(kRelayFiresOnce)},
                           {"waitsForItself",
                            entity.isA("multi_manager") && !draft.flag(kManagerClonesItself)}});
  }
  if (entity.isA("trigger_counter"))
    draft.become("counter",
                 {{"value", 0.0F}, {"min", 0.0F}, {"max", numberOr(entity, "count", 2)}});
  if (entity.isA("multisource")) draft.become("allOf");
  if (entity.isA("func_timer")) {
    const float wait = numberOr(entity, "wait", 1);
    draft.actor.enabled = draft.flag(kTimerStartsOn);
    draft.become("timer", {{"least", wait - entity.number("random")},
                           {"most", wait + entity.number("random")},
                           {"alternates", false}});
  }
}

/// The output on which the game fires the entity's `target`. Empty if that names something else,
/// such as its path.
std::string_view occasionOfTarget(const ActorDraft& draft) {
  const std::string_view kind = draft.actor.kind;
  if (kind == "door") return draft.engine() == Engine::GoldSrc ? "onfullyopen" : "onopen";
  if (kind == "button") return "onin";
  if (kind == "auto") return "onmapspawn";
  if (kind == "counter") return "onhitmax";
  if (kind == "timer") return "ontimer";
  if (kind == "breakable") return "onbreak";
  if (kind == "hurt") return "onhurt";
  return kind == "trigger" || kind == "relay" || kind == "allOf" ? "ontrigger" : "";
}

void addManagerWires(const ActorDraft& draft) {
  constexpr std::string_view kOwnKeys = "classname targetname origin angle angles spawnflags wait";
  for (const auto& [key, value] : draft.entity.pairs) {
    if (matchesAnyOf(key, kOwnKeys)) continue;
    // An editor tells repeated targets apart by "#1", "#2" and so on.
    draft.actor.wires.push_back({.output = "ontrigger",
                                 .target = std::string(key.substr(0, key.find('#'))),
                                 .input = "Use",
                                 .delay = std::max(leadingFloat(value), 0.0F)});
  }
}

}  // namespace

void describeGate(const ActorDraft& draft) {
  if (draft.isSource()) return describeSourceGate(draft);
  describeOlderGate(draft);
}

void addTargetWires(const ActorDraft& draft) {
  const Entity& entity = draft.entity;
  const auto add = [&](std::string_view output, std::string target, const char* input,
                       std::string parameter = "") {
    if (output.empty() || target.empty()) return;
    draft.actor.wires.push_back({.output = std::string(output),
                                 .target = std::move(target),
                                 .input = input,
                                 .parameter = std::move(parameter),
                                 .delay = std::max(entity.number("delay"), 0.0F)});
  };
  if (entity.isA("multi_manager")) return addManagerWires(draft);
  const bool isGoldSrc = draft.engine() == Engine::GoldSrc;
  if (draft.actor.kind == "pathPoint")
    return add("onpass", draft.text(isGoldSrc ? "message" : "pathtarget"), "Use");
  const std::string_view output = occasionOfTarget(draft);
  // 0 switches the target off, 1 on, and 2 toggles it.
  const std::int32_t state = isGoldSrc && entity.isAnyOf("trigger_relay trigger_auto")
                                 ? entity.integer("triggerstate")
                                 : 2;
  add(output, draft.text("target"), "Use", state == 0 ? "off" : state == 1 ? "on" : "");
  add(output, draft.text("killtarget"), "Kill");
  if (draft.actor.kind != "door" && !draft.text("message").empty())
    add(output, "!player", "ShowMessage", draft.text("message"));
  if (draft.actor.kind == "door" && isGoldSrc) add("onfullyclosed", draft.text("netname"), "Use");
}

}  // namespace bsp_to_glb::game
