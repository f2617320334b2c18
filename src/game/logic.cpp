#include "bsp_to_glb/game/logic.hpp"

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/actors.hpp"
#include "bsp_to_glb/game/likely_game.hpp"
#include "bsp_to_glb/game/source_rules.hpp"

namespace bsp_to_glb::game {
namespace {

/// From gamemovement.cpp and its kin in the Source SDK, pm_shared.c in Half-Life's, sv_user.c in
/// Quake and pmove.c in Quake II.
level::Movement movementOf(const Rules& rules, std::int32_t bspVersion) {
  switch (rules.engine()) {
    case Engine::Quake:
      return {.height = 56,
              .duckedHeight = 56,
              .eyeHeight = 46,
              .duckedEyeHeight = 46,
              .jumpSpeed = 270};
    case Engine::Quake2:
      return {.height = 56,
              .duckedHeight = 28,
              .eyeHeight = 46,
              .duckedEyeHeight = 22,
              .duckSeconds = 0.1F,
              .jumpSpeed = 270,
              .speed = 300,
              .friction = 6,
              .airAcceleration = 1,
              .airSpeed = 300};
    case Engine::GoldSrc:
      return {.duckedEyeHeight = 30};
    case Engine::Source:
      break;
  }
  const std::string game =
      guessSourceGame(rules.entities().all(), bspVersion).value_or(LikelyGame()).name;
  // The speed is that of the Pyro, the Engineer and the Sniper.
  if (game == "Team Fortress 2")
    return {.width = 48,
            .height = 82,
            .duckedHeight = 62,
            .eyeHeight = 72,
            .duckedEyeHeight = 45,
            .duckSeconds = 0.2F,
            .jumpSpeed = 289,
            .speed = 300};
  if (game.starts_with("Half-Life 2")) return {.gravity = 600, .jumpSpeed = 160, .speed = 190};
  return {};
}

void addConnections(const ActorDraft& draft) {
  for (const auto& [name, connection] : EntityIndex::outputsOf(draft.entity)) {
    draft.actor.wires.push_back({.output = toLower(name),
                                 .target = std::string(connection.target),
                                 .input = std::string(connection.input),
                                 .parameter = std::string(connection.parameter),
                                 .delay = std::max(connection.delay, 0.0F),
                                 .times = std::max(connection.maxFires, 0)});
  }
}

level::Actor describeActor(const Rules& rules, const Entity& entity, const Box& modelBounds) {
  const EntityIndex& entities = rules.entities();
  const bool isSource = rules.engine() == Engine::Source;
  level::Actor actor{
      .entityIndex = entities.indexOf(entity),
      .classname = toLower(entity.classname()),
      .name = std::string(entity.text("targetname")),
      .placement = rules.placement(entity),
      // The older engines have no templates, and what they hide is there to be switched on.
      .present = !isSource || rules.isPresent(entity),
      .seen = rules.isSeenOnceSpawned(entity),
      .solid = rules.isSolidOnceSpawned(entity),
      .enabled = entity.integer("StartDisabled") == 0};
  if (!isFinite(actor.placement.origin) || !isFinite(actor.placement.angles)) actor.placement = {};
  if (const auto [parent, attachment] = entities.parentOf(entity); parent != nullptr) {
    actor.parent = entities.indexOf(*parent);
    actor.attachment = attachment;
  }
  const ActorDraft draft{rules, entity, actor, modelBounds};
  const bool isInGame = isSource || rules.isPresent(entity) || entity.isAnyOf("func_wall*");
  for (const auto describe :
       {describeMover, describeTrain, describeTrigger, describeGate, describeFixture}) {
    if (actor.kind == "plain" && isInGame) describe(draft);
  }
  if (isSource) {
    addConnections(draft);
  } else {
    addTargetWires(draft);
  }
  return actor;
}

/// Drops the likes of unnamed lights and navigation nodes, which nothing can reach.
void dropIdleActors(std::vector<level::Actor>& actors, const Rules& rules) {
  std::set<std::string> targets;
  for (const level::Actor& actor : actors) {
    for (const level::Wire& wire : actor.wires) targets.insert(toLower(wire.target));
  }
  std::erase_if(actors, [&](const level::Actor& actor) {
    const Entity& entity = rules.entities().all()[actor.entityIndex];
    const bool hasShape = rules.brushBounds(entity).size() != Vec3(0) || entity.brushModel();
    return actor.kind == "plain" && actor.name.empty() && actor.wires.empty() && !actor.parent &&
           (!hasShape || entity.isAnyOf("worldspawn func_detail* func_group")) &&
           !targets.contains(actor.classname);
  });
}

}  // namespace

std::string ActorDraft::text(std::string_view key) const {
  return std::string(trim(entity.text(key)));
}

void ActorDraft::become(std::string_view kind, level::Settings settings) const {
  actor.kind = kind;
  settings.merge(actor.settings);
  actor.settings = std::move(settings);
}

void ActorDraft::addSound(std::string_view occasion, std::string_view name) const {
  name = trim(name);
  if (!name.empty() && name != "0") actor.sounds[occasion] = toLower(withForwardSlashes(name));
}

Box ActorDraft::worldBounds() const {
  return actor.placement.unscaled().bounds(rules.brushBounds(entity));
}

std::vector<float> numbersOf(const Box& box) {
  return {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
}

level::Logic describeLogic(const Rules& rules, const level::Level& level, std::int32_t bspVersion) {
  std::map<const Entity*, Box> modelBounds;
  for (const level::Node& node : level.nodes) {
    if (node.model) modelBounds[node.source.entity] = level.models[node.model->model].bounds;
  }
  level::Logic logic{.movement = movementOf(rules, bspVersion)};
  const Budget listed("entities in the lists of templates and doors", limits::kListedEntities);
  for (const Entity& entity : rules.entities().all()) {
    const auto found = modelBounds.find(&entity);
    const level::Actor& actor = logic.actors.emplace_back(
        describeActor(rules, entity, found != modelBounds.end() ? found->second : Box()));
    for (const auto& [name, setting] : actor.settings) {
      if (const auto* list = std::get_if<std::vector<float>>(&setting)) listed.spend(list->size());
    }
  }
  linkDoors(rules, logic.actors);
  dropIdleActors(logic.actors, rules);
  return logic;
}

std::map<const Entity*, std::set<std::string>> findSentParameters(const EntityIndex& entities,
                                                                  std::string_view inputs) {
  std::map<const Entity*, std::set<std::string>> found;
  std::size_t deliveries = 0;
  for (const Entity& sender : entities.all()) {
    const Entity* const self = &sender;
    for (const auto& [name, connection] : EntityIndex::outputsOf(sender)) {
      if (!matchesAnyOf(connection.input, inputs)) continue;
      const std::span<const Entity* const> receivers =
          matchesAnyOf(connection.target, "!self !caller") ? std::span(&self, 1)
                                                           : entities.matching(connection.target);
      if ((deliveries += receivers.size()) > limits::kStartInputs) return found;
      for (const Entity* receiver : receivers)
        found[receiver].insert(toLower(trim(connection.parameter)));
    }
  }
  return found;
}

}  // namespace bsp_to_glb::game
