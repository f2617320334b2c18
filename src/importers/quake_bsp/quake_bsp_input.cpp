#include "bsp_to_glb/importers/quake_bsp/quake_bsp_input.hpp"

#include "bsp_to_glb/formats/quake/visible_sets.hpp"
#include "bsp_to_glb/game/quake_rules.hpp"
#include "bsp_to_glb/importers/quake/lights.hpp"
#include "bsp_to_glb/importers/quake/texture_library.hpp"
#include "bsp_to_glb/importers/quake_bsp/colliders.hpp"
#include "bsp_to_glb/importers/quake_bsp/quake_faces.hpp"
#include "bsp_to_glb/importers/quake_model/entity_models.hpp"
#include "bsp_to_glb/importers/visible_sets.hpp"

namespace bsp_to_glb::importers {
namespace {

constexpr WarningKind kEntityFile{"entityFile", "an .ent file replaces the map's own entities"};
constexpr WarningKind kBadEntityFile{
    "unusableEntityFile", "the .ent file was left out, so the map keeps its own entities"};
constexpr WarningKind kNoSuchModel{"missingBrushModel",
                                   "entities name brush models that the map does not have"};

/// One that is named for this version of the map comes first.
void applyEntityFile(quake::Bsp& bsp, const assets::QuakeFiles& files, Warnings& warnings) {
  std::optional<Blob> file =
      files.readCompanion(fmt::format("@{:04x}.ent", quake::entityLumpCrc(bsp)));
  if (!file) file = files.readCompanion(".ent");
  if (!file) return;
  try {
    refuseUtf16(file->text());
    EntityList entities = parseEntityLump(*file);
    if (entities.size() == 0 || !entities[0].isA("worldspawn"))
      fail("it does not start with worldspawn");
    bsp.entities = std::move(entities);
    warnings.note(kEntityFile);
  } catch (const Error& error) {
    warnings.add(kBadEntityFile, error.what());
  }
}

void addEntity(std::size_t index, const quake::Bsp& bsp, const Input& input, QuakeFaces& faces,
               level::Level& level) {
  const Entity& entity = bsp.entities[index];
  std::optional<std::uint32_t> model = entity.brushModel();
  if (model && *model >= bsp.models.size()) {
    input.context().warnings.add(kNoSuchModel, fmt::format("entity {}", index));
    model.reset();
  }
  const std::size_t node = level.add(input.rules().nodeOf(entity, level::Group::Entities));
  level.nodes[node].source.bspModel = model;
  if (!model) return;
  faces.addModel(*model,
                 {.node = node,
                  .isEntity = true,
                  .hidden = level.nodes[node].hidden,
                  .rendering = game::quakeRenderingOf(entity)},
                 level.surfaces);
}

std::optional<level::Visibility> readQuakeVisibility(const quake::Bsp& bsp) {
  const quake::VisibleSets sets(bsp);
  if (sets.clusterCount() == 0) return std::nullopt;
  std::vector<geometry::BspTree::Node> nodes;
  for (const quake::PointHull::Node& node : sets.nodes())
    nodes.push_back({.plane = sets.planes()[node.plane], .children = node.children});
  const geometry::BspTree tree("nodes", std::move(nodes), sets.clusterOfLeaf().size(), sets.root());
  return gatherVisibleSets(tree, sets.clusterOfLeaf(), sets.clusterCount(),
                           [&](std::size_t cluster) { return sets.visibleFrom(cluster); });
}

class QuakeBspInput : public QuakeInput {
 public:
  QuakeBspInput(const Blob& file, const ImportContext& context)
      : QuakeInput(context), bsp_(quake::readBsp(file)) {
    applyEntityFile(bsp_, files(), context.warnings);
  }

  InputKind kind() const override {
    if (family() == quake::Family::GoldSrc) return InputKind::GoldSrcBsp;
    return family() == quake::Family::Quake2 ? InputKind::Quake2Bsp : InputKind::QuakeBsp;
  }
  quake::Family family() const override { return bsp_.family; }
  const EntityList& entities() const override { return bsp_.entities; }
  std::int32_t bspVersion() const override { return bsp_.version; }

 private:
  game::BrushShapes brushShapes() const override {
    const auto bounds = [this](const Entity& entity) {
      const std::size_t index = entity.brushModel().value_or(UINT32_MAX);
      if (index >= bsp_.models.size()) return Box();
      // Quake's compilers shrink the box by 1 on each side.
      return bsp_.models[index].bounds.grown(family() == quake::Family::Quake ? 1 : 0);
    };
    return {.bounds = bounds};
  }

  void buildLevel(level::Level& level) const override {
    if (context().options.needsBrushShapes())
      level.colliders = findQuakeColliders(bsp_, rules(), context().options.collision);
    QuakeTextureLibrary textures(*this, level);
    QuakeFaces faces(
        bsp_, family() == quake::Family::Quake ? files().readCompanion(".lit") : std::nullopt,
        textures, context().warnings);
    level::Node world{.name = "worldspawn", .source = {.bspModel = 0}};
    if (entities().size() > 0)
      world.source = {.bspModel = 0, .entityIndex = 0, .entity = &entities()[0]};
    faces.addModel(0, {.node = level.add(std::move(world))}, level.surfaces);
    for (std::size_t index = 1; index < entities().size(); ++index)
      addEntity(index, bsp_, *this, faces, level);
    textures.addDecals();
    if (faces.skyTexture() && context().options.sky) textures.addSky(*faces.skyTexture());

    level.lights = findQuakeLights(rules().entities());
    // The game shows a map without light at full brightness.
    level.lightmaps = faces.takeLightmaps();
    if (level.lightmaps && textures.hasOverrides())
      level.defaultLighting = level::Lighting::Lightmap;
    addEntityModels(level, *this, textures);
    if (context().options.environment && context().options.sky)
      faces.addSkyFaces(level.environment);
    if (!context().options.shading) return;
    level.environment.visibility =
        unlessDamaged([&] { return readQuakeVisibility(bsp_); }, context().warnings);
  }

  quake::Bsp bsp_;
};

}  // namespace

std::unique_ptr<const Input> openQuakeBsp(const Blob& file, const ImportContext& context) {
  return std::make_unique<QuakeBspInput>(file, context);
}

}  // namespace bsp_to_glb::importers
