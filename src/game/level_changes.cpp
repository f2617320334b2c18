#include "bsp_to_glb/game/level_changes.hpp"

#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::game {

std::string_view quake2MapNameOf(std::string_view written) {
  written.remove_prefix(written.find_last_of("+*") + 1);
  return written.substr(0, written.find('$'));
}

std::vector<std::string> findLevelChanges(const EntityList& entities) {
  std::vector<std::string> maps;
  for (const Entity& entity : entities) {
    if (!entity.isAnyOf("trigger_changelevel info_changelevel target_changelevel")) continue;
    std::string_view map = trim(entity.text("map"));
    if (entity.isA("target_changelevel")) map = quake2MapNameOf(map);
    if (!map.empty()) maps.push_back(toLower(map));
  }
  sortDistinct(maps);
  return maps;
}

}  // namespace bsp_to_glb::game
