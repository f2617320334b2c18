#include "bsp_to_glb/game/level_changes.hpp"

#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::game {

std::vector<std::string> findLevelChanges(const EntityList& entities) {
  std::vector<std::string> maps;
  for (const Entity& entity : entities) {
    const bool leadsOn = entity.isA("trigger_changelevel") || entity.isA("info_changelevel") ||
                         entity.isA("target_changelevel");
    if (!leadsOn) continue;
    // Quake II writes "*unit$spawnpoint", and "film.cin+map" to show a film first.
    std::string_view map = trim(entity.text("map"));
    if (entity.isA("target_changelevel")) {
      map = map.substr(map.find_last_of("+*") + 1);
      map = map.substr(0, map.find('$'));
    }
    if (!map.empty()) maps.push_back(toLower(map));
  }
  sortDistinct(maps);
  return maps;
}

}  // namespace bsp_to_glb::game
