#include "bsp_to_glb/game/source_rules.hpp"

#include <set>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/render_mode.hpp"

namespace bsp_to_glb::game {
namespace {

/// The starts of the names of brush classes that only mark a volume, whatever their texture.
constexpr std::string_view kSourceVolumeClasses =
    "trigger_ func_occluder func_areaportal func_clip_vphysics func_vehicleclip func_ladder "
    "func_simpleladder func_precipitation func_dustmotes func_dustcloud func_smokevolume "
    "func_viscluster func_nav_ func_buyzone func_bomb_target func_hostage_rescue func_no_defuse "
    "func_regenerate func_nobuild func_nogrenades func_capturezone func_noportal_volume "
    "func_portal_bumper func_portal_detector func_playerinfected_clip func_block_charge "
    "func_ragdoll_fader func_tfbot_hint func_croc func_upgradestation func_flagdetectionzone "
    "fog_volume color_correction_volume env_bubbles env_embers env_player_blocker dod_capture_area";

bool isSourceVolume(const Entity& entity) {
  static const std::vector<std::string_view> prefixes = words(kSourceVolumeClasses);
  const std::string_view classname = entity.classname();
  return equalsNoCase(classname, "func_respawnroom") ||
         std::any_of(prefixes.begin(), prefixes.end(),
                     [&](std::string_view prefix) { return startsWithNoCase(classname, prefix); });
}

bool isSwitchedOff(const Entity& entity) {
  const RenderMode mode = renderModeOf(entity);
  return entity.integer("StartDisabled") != 0 || mode == RenderMode::None ||
         mode == RenderMode::Environmental || tintOf(entity).colour[3] == 0 ||
         (entity.integer("effects") & kEffectNoDraw) != 0 ||
         (entity.isA("func_wall_toggle") && entity.hasSpawnFlag(1));
}

/// The names, perhaps with wildcards, of the entities that others keep out of sight.
std::set<std::string> findWithheldNames(const EntityList& entities) {
  constexpr std::int32_t kKeepsOriginals = 1;
  std::set<std::string> names;
  const auto add = [&](std::string_view name) {
    // What follows a wildcard means nothing, and would let one pattern be searched many times.
    const std::size_t star = name.find('*');
    names.insert(toLower(star == std::string_view::npos ? name : name.substr(0, star + 1)));
  };
  for (const Entity& entity : entities) {
    // A cover that fades in with distance. Drawn plainly, it would block the opening.
    if (entity.isA("func_areaportalwindow")) add(entity.text("target"));
    if (!entity.isA("point_template") || entity.hasSpawnFlag(kKeepsOriginals)) continue;
    for (const KeyValue& pair : entity.pairs) {
      if (startsWithNoCase(pair.key, "template")) add(pair.value);
    }
  }
  return names;
}

}  // namespace

SourceRules::SourceRules(const EntityList& entities)
    : Rules(entities, Engine::Source), withheld_(entities.size()) {
  for (const std::string& name : findWithheldNames(entities)) {
    for (const Entity* entity : this->entities().matching(name)) {
      withheld_[entities.indexOf(*entity)] = true;
    }
  }
}

Placement SourceRules::placement(const Entity& entity) const {
  Placement placement{.origin = entity.vector("origin"), .angles = entity.vector("angles")};
  const float scale = entity.number("modelscale", entity.number("uniformscale", 1));
  if (!drawnModel(entity).empty() && scale > 1e-4F && scale < 1e4F) placement.scale = Vec3(scale);
  return placement;
}

bool SourceRules::isSeen(const Entity& entity) const {
  return entity.isA("worldspawn") || !(isSourceVolume(entity) || isSwitchedOff(entity) ||
                                       withheld_[entities().indexOf(entity)]);
}

level::Tint tintOf(const Entity& entity) {
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(std::clamp(value, 0.0F, 255.0F));
  };
  const RenderMode mode = renderModeOf(entity);
  Vec3 colour = entity.vector("rendercolor", Vec3(255));
  // Black was the default of old editors, from before a colour had any effect on brushes.
  if (colour == Vec3(0) && drawnModel(entity).empty()) colour = Vec3(255);
  const float alpha = mode == RenderMode::Normal ? 255 : entity.number("renderamt", 255);
  return {.colour = {byte(colour.r), byte(colour.g), byte(colour.b), byte(alpha)},
          .additive = mode == RenderMode::Additive};
}

std::string_view drawnModel(const Entity& entity) {
  const std::string_view model = trim(entity.text("model"));
  if (!endsWithNoCase(model, ".mdl")) return {};
  // These name a model for the editor to show, or for something that they spawn.
  for (const std::string_view prefix : {"info_", "point_", "env_", "logic_", "light", "game_"}) {
    if (startsWithNoCase(entity.classname(), prefix)) return {};
  }
  return model;
}

}  // namespace bsp_to_glb::game
