#include "bsp_to_glb/importers/input.hpp"

#include <set>

#include "bsp_to_glb/assets/file_kinds.hpp"
#include "bsp_to_glb/formats/editor/editor_map.hpp"
#include "bsp_to_glb/formats/map_format.hpp"
#include "bsp_to_glb/game/atmosphere.hpp"
#include "bsp_to_glb/game/entity_nodes.hpp"
#include "bsp_to_glb/game/light_styles.hpp"
#include "bsp_to_glb/game/player_start.hpp"
#include "bsp_to_glb/importers/quake_bsp/quake_bsp_input.hpp"
#include "bsp_to_glb/importers/quake_map/quake_map_input.hpp"
#include "bsp_to_glb/importers/quake_model/quake_model_input.hpp"
#include "bsp_to_glb/importers/source_bsp/source_map.hpp"
#include "bsp_to_glb/importers/source_model/source_model_input.hpp"
#include "bsp_to_glb/importers/source_texture/texture_input.hpp"
#include "bsp_to_glb/importers/vmf/vmf_input.hpp"

namespace bsp_to_glb::importers {

namespace {

void stillMaterials(level::Level& level) {
  for (level::Material& material : level.materials) {
    for (level::Layer* layer : material.layers()) {
      layer->pbr.scroll.reset();
      layer->pbr.pulse.reset();
      if (layer->shading) layer->shading->proxies.clear();
    }
  }
}

/// Adds what follows from the entities alone, and so is the same in every format.
void finishMap(level::Level& level, const game::Rules& rules, const ImportOptions& options) {
  const EntityList& entities = rules.entities().all();
  level.start = game::findPlayerStart(entities, rules.eyeHeight());
  level.viewpoints = game::findViewpoints(rules);
  game::addPoints(rules, level);
  game::linkParents(rules.entities(), level.nodes);
  options.animations ? game::addMotions(rules, level) : stillMaterials(level);
  if (options.environment) {
    level::Environment& environment = level.environment;
    environment.fog = game::findFog(rules, game::StartInputs(rules.entities()));
    environment.skyboxFog = game::findSkyboxFog(rules);
    environment.lightStyles = game::lightStylePatterns(entities);
    if (rules.engine() != game::Engine::Source) environment.lightExponent = 2.2F;
  }
  if (options.joinColliders) {
    std::set<std::size_t> ofWorld;
    for (const Entity& entity : entities) {
      if (editor::joinsWorld(entity)) ofWorld.insert(entities.indexOf(entity));
    }
    level::joinColliders(level.colliders, ofWorld);
  }
}

}  // namespace

const game::Rules& Input::rules() const {
  return *rules_.get([&] { return game::makeRules(entities(), engine(), brushShapes()); });
}

const level::Level& Input::level() const {
  return level_.get([&] {
    return context_.timings.measure("build level", [&] {
      level::Level level;
      buildLevel(level);

      if (!isModel(kind())) finishMap(level, rules(), context_.options);
      return level;
    });
  });
}

std::unique_ptr<const Input> openInput(const Blob& file, const ImportContext& context) {
  const Blob map =
      context.timings.measure("read map", [&] { return withoutBzip2(file, &context.pool); });
  if (vtf::isVtf(map.bytes())) return source::openTexture(map, context);
  // A material has no signature, so its name must tell.
  if (assets::isMaterialName(context.path)) return source::openMaterial(map, context);
  switch (identifyMap(map.bytes())) {
    case MapFormat::SourceBsp:
      return std::make_unique<source::SourceMap>(map, context);
    case MapFormat::QuakeBsp:
      return openQuakeBsp(map, context);
    case MapFormat::Vmf:
      return source::openVmf(map, context);
    case MapFormat::QuakeMap:
      return openQuakeMap(map, context);
    case MapFormat::SourceModel:
      return source::openSourceModel(map, context);
    case MapFormat::QuakeModel:
      return openQuakeModel(map, context);
  }
  return nullptr;
}

}  // namespace bsp_to_glb::importers
