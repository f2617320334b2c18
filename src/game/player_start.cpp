#include "bsp_to_glb/game/player_start.hpp"

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::game {
namespace {

/// Lower is likelier to be where players really start: team games keep an info_player_start only
/// for the editor.
int rankAsStart(const Entity& entity) {
  constexpr std::array<std::string_view, 7> kClasses{
      "info_player_teamspawn", "info_player_counterterrorist", "info_player_terrorist",
      "info_player_start",     "info_player_deathmatch",       "info_player_",
      "info_survivor_position"};
  const std::string_view classname = entity.classname();
  for (std::size_t rank = 0; rank < kClasses.size(); ++rank) {
    if (startsWithNoCase(classname, kClasses[rank])) {
      return 2 * static_cast<int>(rank) + (entity.integer("StartDisabled") != 0 ? 1 : 0);
    }
  }
  return INT32_MAX;
}

}  // namespace

std::optional<level::Viewpoint> findPlayerStart(const EntityList& entities, float eyeHeight) {
  const Entity* best = nullptr;
  int bestRank = INT32_MAX;
  for (const Entity& entity : entities) {
    const int rank = rankAsStart(entity);
    if (rank >= bestRank) continue;
    best = &entity;
    bestRank = rank;
  }
  if (best == nullptr) return std::nullopt;

  const Vec3 angles = best->vector("angles", {0, best->number("angle"), 0});
  return level::Viewpoint{.eye = best->vector("origin") + Vec3(0, 0, eyeHeight),
                          .angles = {angles.x, angles.y, 0},
                          .source = {.entityIndex = entities.indexOf(*best), .entity = best}};
}

}  // namespace bsp_to_glb::game
