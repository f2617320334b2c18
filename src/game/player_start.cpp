#include "bsp_to_glb/game/player_start.hpp"

#include <set>

#include <fmt/core.h>

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::game {
namespace {

level::Viewpoint viewFrom(const EntityList& entities, const Entity& entity, float eyeHeight) {
  const std::size_t index = entities.indexOf(entity);
  const std::string_view name = entity.text("targetname");
  // Quake's intermissions have their three angles in `mangle`.
  const Vec3 angles =
      entity.vector("mangle", entity.vector("angles", {0, entity.number("angle"), 0}));
  return {.name = name.empty() ? fmt::format("camera_{}_{}", entity.classname(), index)
                               : fmt::format("camera_{}", name),
          .eye = entity.vector("origin") + Vec3(0, 0, eyeHeight),
          .angles = {angles.x, angles.y, 0},
          .source = {.entityIndex = index, .entity = &entity}};
}

}  // namespace

std::optional<int> rankAsStart(const Entity& entity) {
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
  return std::nullopt;
}

std::vector<level::Viewpoint> findViewpoints(const Rules& rules) {
  constexpr std::string_view kCameraClasses =
      "info_observer_point point_viewcontrol* point_camera point_devshot_camera info_intermission "
      "info_player_intermission trigger_camera";
  const EntityList& entities = rules.entities().all();
  std::vector<level::Viewpoint> cameras;
  std::vector<level::Viewpoint> starts;
  std::set<std::pair<std::string, std::int32_t>> teams;
  for (const Entity& entity : entities) {
    if (cameras.size() + starts.size() == limits::kCameras) break;
    if (entity.isAnyOf(kCameraClasses)) {
      level::Viewpoint& view = cameras.emplace_back(viewFrom(entities, entity, 0));
      const Entity* target = rules.entities().firstNamed(entity.text("target"));
      if (target != nullptr && target->vector("origin") != view.eye)
        view.angles = anglesOf(target->vector("origin") - view.eye);
    } else if (rankAsStart(entity) && entity.integer("StartDisabled") == 0 &&
               teams.emplace(toLower(entity.classname()), entity.integer("TeamNum")).second) {
      starts.push_back(viewFrom(entities, entity, rules.eyeHeight()));
    }
  }
  cameras.insert(cameras.end(), starts.begin(), starts.end());
  std::erase_if(cameras, [](const level::Viewpoint& view) {
    return !isFinite(view.eye) || !isFinite(view.angles);
  });
  return cameras;
}

std::optional<level::Viewpoint> findPlayerStart(const EntityList& entities, float eyeHeight) {
  const Entity* best = nullptr;
  int bestRank = INT32_MAX;
  for (const Entity& entity : entities) {
    const int rank = rankAsStart(entity).value_or(INT32_MAX);
    if (rank >= bestRank) continue;
    best = &entity;
    bestRank = rank;
  }
  if (best == nullptr) return std::nullopt;

  return viewFrom(entities, *best, eyeHeight);
}

}  // namespace bsp_to_glb::game
