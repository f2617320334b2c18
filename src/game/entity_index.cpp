#include "bsp_to_glb/game/entity_index.hpp"

#include <algorithm>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::game {

EntityIndex::EntityIndex(const EntityList& entities, Engine engine)
    : entities_(entities), engine_(engine) {
  std::vector<std::pair<std::string, const Entity*>> sorted;
  for (const Entity& entity : entities) {
    const std::string_view name = entity.text("targetname");
    if (!name.empty()) sorted.emplace_back(keyOf(name), &entity);
  }
  std::sort(sorted.begin(), sorted.end());
  for (auto& [name, entity] : sorted) {
    names_.push_back(std::move(name));
    byName_.push_back(entity);
  }
  if (engine == Engine::Source) findParents();
}

std::string EntityIndex::keyOf(std::string_view name) const {
  return engine_ == Engine::Source ? toLower(name) : std::string(name);
}

std::span<const Entity* const> EntityIndex::named(std::string_view name) const {
  const auto [first, end] = std::equal_range(names_.begin(), names_.end(), keyOf(name));
  return std::span(byName_).subspan(first - names_.begin(), end - first);
}

const Entity* EntityIndex::firstNamed(std::string_view name) const {
  const std::span<const Entity* const> found = named(name);
  return found.empty() ? nullptr : found.front();
}

std::span<const Entity* const> EntityIndex::matching(std::string_view pattern) const {
  const std::size_t star = pattern.find('*');
  if (engine_ != Engine::Source || star == std::string_view::npos) return named(pattern);
  const std::string prefix = keyOf(pattern.substr(0, star));
  const auto first = std::lower_bound(names_.begin(), names_.end(), prefix);
  const auto end = std::partition_point(
      first, names_.end(), [&](const std::string& name) { return name.starts_with(prefix); });
  return std::span(byName_).subspan(first - names_.begin(), end - first);
}

void EntityIndex::findParents() {
  for (const Entity& entity : entities_) {
    const std::string_view written = entity.text("parentname");
    if (written.empty()) continue;
    const std::size_t comma = std::min(written.find(','), written.size());
    const std::span<const Entity* const> found = matching(written.substr(0, comma));
    if (found.empty()) continue;
    parents_[&entity] = {.entity = found.front(),
                         .attachment = written.substr(std::min(comma + 1, written.size()))};
  }

  // Walk up from each entity, marking the way. To meet one's own mark is to have found a loop.
  std::unordered_map<const Entity*, const Entity*> reachedFrom;
  for (const Entity& start : entities_) {
    const Entity* at = &start;
    while (parents_.contains(at) && reachedFrom.try_emplace(at, &start).second) {
      at = parents_[at].entity;
    }
    if (parents_.contains(at) && reachedFrom[at] == &start) parents_.erase(at);
  }
}

EntityIndex::Parent EntityIndex::parentOf(const Entity& entity) const {
  const auto found = parents_.find(&entity);
  return found == parents_.end() ? Parent() : found->second;
}

std::vector<EntityIndex::Output> EntityIndex::outputsOf(const Entity& entity) {
  std::vector<Output> outputs;
  for (const KeyValue& pair : entity.pairs) {
    const std::optional<Connection> connection = parseConnection(pair);
    if (connection && connection->error.empty()) outputs.push_back({pair.key, *connection});
  }
  return outputs;
}

}  // namespace bsp_to_glb::game
