#include "bsp_to_glb/importers/input.hpp"

#include <set>

#include "bsp_to_glb/assets/file_kinds.hpp"
#include "bsp_to_glb/formats/editor/editor_map.hpp"
#include "bsp_to_glb/formats/map_format.hpp"
#include "bsp_to_glb/game/atmosphere.hpp"
#include "bsp_to_glb/game/entity_nodes.hpp"
#include "bsp_to_glb/game/light_styles.hpp"
#include "bsp_to_glb/game/logic.hpp"
#include "bsp_to_glb/game/player_start.hpp"
#include "bsp_to_glb/importers/light/baked_light.hpp"
#include "bsp_to_glb/importers/particles.hpp"
#include "bsp_to_glb/importers/quake_bsp/quake_bsp_input.hpp"
#include "bsp_to_glb/importers/quake_map/quake_map_input.hpp"
#include "bsp_to_glb/importers/quake_model/quake_model_input.hpp"
#include "bsp_to_glb/importers/sounds.hpp"
#include "bsp_to_glb/importers/source/particle_looks.hpp"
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

void addGameplay(level::Level& level, const Input& input) {
  const ImportOptions& options = input.context().options;
  const level::Logic& logic =
      level.logic.emplace(game::describeLogic(input.rules(), level, input.bspVersion()));
  if (options.sounds) addSounds(level, logic, input);
  if (!options.particles) return;
  addParticleSystems(level, logic, input);
  if (const assets::MaterialResolver* resolver = input.materialResolver())
    source::addParticleLooks(level, *resolver, {.shading = options.shading},
                             input.context().warnings);
}

void finishColliders(level::Level& level, const EntityList& entities,
                     const ImportOptions& options) {
  std::set<std::size_t> ofWorld;
  for (const Entity& entity : entities) {
    if (editor::joinsWorld(entity)) ofWorld.insert(entities.indexOf(entity));
  }
  if (options.collision) level::addBrushBodies(level.collision, level.colliders, ofWorld);
  std::erase_if(level.colliders, [&](const level::Collider& collider) {
    return collider.isLatent || !options.colliders;
  });
  if (options.joinColliders) level::joinColliders(level.colliders, ofWorld);
}

/// Adds what follows from the entities alone, and so is the same in every format.
void finishMap(level::Level& level, const Input& input) {
  const game::Rules& rules = input.rules();
  const ImportOptions& options = input.context().options;
  const EntityList& entities = rules.entities().all();
  level.start = game::findPlayerStart(entities, rules.eyeHeight());
  level.viewpoints = game::findViewpoints(rules);
  game::addPoints(rules, level);
  game::linkParents(rules.entities(), level.nodes);
  if (options.animations) {
    game::addMotions(rules, level);
  } else {
    stillMaterials(level);
  }
  if (options.environment) {
    level::Environment& environment = level.environment;
    environment.fog = game::findFog(rules, game::StartInputs(rules.entities()));
    environment.skyboxFog = game::findSkyboxFog(rules);
    environment.lightStyles = game::lightStylePatterns(entities);
    if (rules.engine() != game::Engine::Source) environment.lightExponent = 2.2F;
  }
  const bool lacksLight = input.bspVersion() == 0 && !isTexture(input.kind());
  if (options.bakesLight && (options.relights || lacksLight)) bakeLight(level, input);
  if (options.needsBrushShapes()) finishColliders(level, entities, options);
  if (options.logic) addGameplay(level, input);
}

}  // namespace

std::optional<Blob> Input::readGameFile(std::string_view path) const {
  const assets::AssetFile* file = gameFiles() != nullptr ? gameFiles()->open(path) : nullptr;
  return file != nullptr ? std::optional(file->content()) : std::nullopt;
}

const game::Rules& Input::rules() const {
  return *rules_.get([&] { return game::makeRules(entities(), engine(), brushShapes()); });
}

const level::Level& Input::level() const {
  return level_.get([&] {
    return context_.timings.measure("build level", [&] {
      level::Level level;
      buildLevel(level);

      if (!isModel(kind())) finishMap(level, *this);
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
