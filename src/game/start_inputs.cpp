#include "bsp_to_glb/game/start_inputs.hpp"

#include <set>

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::game {

StartInputs::StartInputs(const EntityIndex& entities) {
  // What comes later is an event in the game, and no longer the state in which it starts.
  constexpr float kLongestDelay = 10;
  std::vector<std::pair<const Entity*, std::string_view>> senders;
  for (const Entity& entity : entities.all()) {
    if (entity.isA("logic_auto"))
      senders.emplace_back(&entity, "OnMapSpawn OnNewGame OnMultiNewMap OnMultiNewRound");
    if (entity.isA("logic_relay")) senders.emplace_back(&entity, "OnSpawn");
  }
  std::set<const Entity*> triggered;
  for (const Entity& train : entities.all()) {
    if (!train.isA("func_tracktrain") || train.number("speed") <= 0) continue;
    for (const Entity* point = entities.firstNamed(train.text("target"));
         point != nullptr && triggered.insert(point).second;
         point = entities.firstNamed(point->text("target")))
      senders.emplace_back(point, "OnPass");
  }
  std::size_t delivered = 0;
  for (std::size_t next = 0; next < senders.size(); ++next) {
    const auto [sender, outputs] = senders[next];
    for (const auto& [name, connection] : EntityIndex::outputsOf(*sender)) {
      if (!matchesAnyOf(name, outputs) || connection.delay > kLongestDelay) continue;
      for (const Entity* receiver : entities.matching(connection.target)) {
        if (++delivered > limits::kStartInputs) return;
        received_[receiver].push_back(connection);
        const bool relays = receiver->isA("logic_relay") &&
                            equalsNoCase(connection.input, "Trigger") &&
                            receiver->integer("StartDisabled") == 0;
        if (relays && triggered.insert(receiver).second)
          senders.emplace_back(receiver, "OnTrigger");
      }
    }
  }
}

std::optional<std::string_view> StartInputs::find(const Entity& receiver,
                                                  std::string_view names) const {
  const auto found = received_.find(&receiver);
  if (found == received_.end()) return std::nullopt;
  std::optional<std::string_view> parameter;
  for (const Connection& connection : found->second) {
    if (matchesAnyOf(connection.input, names)) parameter = connection.parameter;
  }
  return parameter;
}

}  // namespace bsp_to_glb::game
