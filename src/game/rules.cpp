#include "bsp_to_glb/game/rules.hpp"

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/quake_rules.hpp"
#include "bsp_to_glb/game/source_rules.hpp"

namespace bsp_to_glb::game {

bool Rules::isSolid(const Entity& entity) const {
  // Most brush entities that a mod adds are zones, so this lists the solid ones.
  constexpr std::array<std::string_view, 19> kSolidPrefixes{
      "worldspawn",    "func_group",     "func_detail",    "func_wall",     "func_door",
      "func_button",   "func_rot",       "func_plat",      "func_train",    "func_track",
      "func_tank",     "func_breakable", "func_physbox",   "func_pushable", "func_movelinear",
      "func_conveyor", "func_lod",       "func_explosive", "momentary_"};
  const std::string_view name = entity.classname();
  if (entity.isA("func_brush")) {
    const int solidity = entity.integer("solidity");  // 0: while enabled, 1: never, 2: always
    return solidity == 2 || (solidity == 0 && entity.integer("StartDisabled") == 0);
  }
  return !endsWithNoCase(name, "illusionary") &&
         std::any_of(kSolidPrefixes.begin(), kSolidPrefixes.end(),
                     [&](std::string_view prefix) { return startsWithNoCase(name, prefix); });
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

std::unique_ptr<const Rules> makeRules(const EntityList& entities, Engine engine) {
  if (engine == Engine::Source) return std::make_unique<SourceRules>(entities);
  return std::make_unique<QuakeRules>(entities, engine);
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
