#include "bsp_to_glb/app/game_content.hpp"

#include "bsp_to_glb/assets/mount_plan.hpp"

namespace bsp_to_glb::app {

GameContent mountContent(const Settings& settings, const Path& map, Warnings& warnings) {
  GameContent content;
  if (settings.mountPlan) assets::mountPlan(*settings.mountPlan, content.mounts);
  std::vector<Path> games = settings.games;
  if (games.empty() && settings.preset == Preset::Scene) {
    if (const std::optional<Path> found = assets::findGameAbove(map)) games.push_back(*found);
  }
  for (const Path& game : games) {
    content.games.push_back(assets::mountGame(game, content.mounts, warnings));
  }
  return content;
}

}  // namespace bsp_to_glb::app
