#include "bsp_to_glb/game/rules.hpp"

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/quake_rules.hpp"
#include "bsp_to_glb/game/source_rules.hpp"
#include "bsp_to_glb/game/strokes.hpp"
#include "bsp_to_glb/game/trains.hpp"

namespace bsp_to_glb::game {

Placement carriedBy(const Placement& parent, const Placement& local) {
  const Transform world = parent.unscaled() * local.unscaled();
  return {.origin = world.origin,
          .angles = parent.angles == Vec3(0) ? local.angles : world.angles(),
          .scale = local.scale};
}

Placement relativeTo(const Placement& parent, const Placement& world) {
  const Transform local = parent.unscaled().rigidInverse() * world.unscaled();
  return {.origin = local.origin,
          .angles = parent.angles == Vec3(0) ? world.angles : local.angles(),
          .scale = world.scale};
}

Placement Rules::placement(const Entity& entity) const {
  const auto found = moved_.find(&entity);
  return found != moved_.end() ? found->second : builtPlacement(entity);
}

Box Rules::brushBounds(const Entity& entity) const {
  const Box bounds = shapes_.bounds(entity);
  const bool isUsable = !bounds.empty() && isFinite(bounds.size());
  return isUsable ? bounds : Box{.min = Vec3(0), .max = Vec3(0)};
}

std::optional<level::Contents> Rules::volumeOf(const Entity& entity) const {
  return isPresent(entity) ? volumeOnceSpawned(entity) : std::nullopt;
}

std::optional<BrushRole> Rules::roleOf(const Entity& entity, bool withLatent) const {
  if (isSolid(entity) || volumeOf(entity))
    return {{.isSolid = isSolid(entity), .volume = volumeOf(entity)}};
  if (!withLatent) return std::nullopt;
  if (const auto volume = volumeOnceSpawned(entity)) return {{.volume = volume, .isLatent = true}};
  // These can be switched on, or else used although players pass through them.
  constexpr std::string_view kSwitched =
      "func_brush func_wall* func_monitor func_door* func_button func_rot_button "
      "momentary_rot_button";
  if (!isSolidOnceSpawned(entity) && !entity.isAnyOf(kSwitched)) return std::nullopt;
  return {{.isSolid = true, .isLatent = true}};
}

std::optional<level::Contents> Rules::volumeOnceSpawned(const Entity& entity) const {
  if (entity.isAnyOf("trigger_*")) return level::Contents::Trigger;
  if (entity.isAnyOf("func_ladder func_simpleladder")) return level::Contents::Ladder;
  if (entity.isAnyOf("func_water*") && !isSolid(entity)) return level::Contents::Water;
  return std::nullopt;
}

Vec3 Rules::originOf(const Entity& entity) const {
  const std::optional<Vec3> pivot = shapes_.pivot ? shapes_.pivot(entity) : std::nullopt;
  return pivot ? *pivot : entity.vector("origin");
}

void Rules::findStartPlacements() {
  std::vector<bool> started(entities_.all().size());
  std::vector<const Entity*> waiting;
  for (const Entity& entity : entities_.all()) {
    // Parents spawn first. A chain of them may be too long to recurse along.
    for (const Entity* at = &entity; at != nullptr && !started[entities_.indexOf(*at)];
         at = entities_.parentOf(*at).entity) {
      started[entities_.indexOf(*at)] = true;
      waiting.push_back(at);
    }
    for (; !waiting.empty(); waiting.pop_back()) start(*waiting.back());
  }
}

void Rules::start(const Entity& entity) {
  const auto moveTo = [&](const Placement& place) {
    if (isFinite(place.origin) && isFinite(place.angles)) moved_[&entity] = place;
  };
  if (const std::optional<Placement> onTrack = placeOnTrack(*this, entity)) {
    moveTo(*onTrack);
    return;
  }
  const std::optional<Stroke> stroke = strokeOf(*this, entity);
  const bool movesItself = stroke && stroke->start != Offset();
  const auto [parent, attachment] = entities_.parentOf(entity);
  // What hangs from an attachment is linked after its parent has swung open, and stays put.
  const bool isCarried = moved_.contains(parent) && attachment.empty();
  if (!movesItself && !isCarried) return;

  Placement local = builtPlacement(entity);
  if (parent != nullptr) local = relativeTo(builtPlacement(*parent), local);
  if (movesItself) local = stroke->start.from(local);
  if (parent != nullptr)
    local = carriedBy(isCarried ? placement(*parent) : builtPlacement(*parent), local);
  moveTo(local);
}

level::Node Rules::nodeOf(const Entity& entity, level::Group group) const {
  const std::size_t index = entities_.indexOf(entity);
  const std::string_view name = entity.text("targetname");
  return {
      .name = name.empty() ? fmt::format("{}_{}", entity.classname(), index) : std::string(name),
      .group = group,
      .hidden = !isSeen(entity),
      .placement = placement(entity),
      .source = {.entityIndex = index, .entity = &entity}};
}

std::unique_ptr<const Rules> makeRules(const EntityList& entities, Engine engine,
                                       BrushShapes shapes) {
  if (engine == Engine::Source) return std::make_unique<SourceRules>(entities, std::move(shapes));
  return std::make_unique<QuakeRules>(entities, engine, std::move(shapes));
}

void linkParents(const EntityIndex& entities, std::vector<level::Node>& nodes) {
  // For each entity, its own first node, or else that of its nearest ancestor once that is known.
  std::unordered_map<const Entity*, std::optional<std::size_t>> carrierOf{{nullptr, std::nullopt}};
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    carrierOf.try_emplace(nodes[index].source.entity, index);
  }

  for (level::Node& node : nodes) {
    if (node.source.entity == nullptr) continue;
    const EntityIndex::Parent parent = entities.parentOf(*node.source.entity);
    std::vector<const Entity*> withoutNode;
    const Entity* ancestor = parent.entity;
    while (!carrierOf.contains(ancestor)) {
      withoutNode.push_back(ancestor);
      ancestor = entities.parentOf(*ancestor).entity;
    }
    node.parent = carrierOf[ancestor];
    for (const Entity* passed : withoutNode) carrierOf[passed] = node.parent;
    if (withoutNode.empty()) node.attachment = parent.attachment;
  }
}

}  // namespace bsp_to_glb::game
