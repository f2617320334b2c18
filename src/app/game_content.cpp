#include "bsp_to_glb/app/game_content.hpp"

#include "bsp_to_glb/assets/mount_plan.hpp"

namespace bsp_to_glb::app {

GameContent mountContent(const Settings& settings, Warnings& warnings) {
  GameContent content;
  if (settings.mountPlan) assets::mountPlan(*settings.mountPlan, content.mounts);
  for (const Path& game : settings.games) {
    content.games.push_back(assets::mountGame(game, content.mounts, warnings));
  }
  return content;
}

}  // namespace bsp_to_glb::app
