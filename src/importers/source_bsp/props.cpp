#include "bsp_to_glb/game/source_rules.hpp"
#include "bsp_to_glb/importers/source/model_placements.hpp"
#include "bsp_to_glb/importers/source/ropes.hpp"
#include "bsp_to_glb/importers/source_bsp/detail_sprites.hpp"
#include "bsp_to_glb/importers/source_bsp/level_steps.hpp"

namespace bsp_to_glb::importers::source {
namespace {

constexpr WarningKind kBadDetailProps{"badDetailProps",
                                      "grass and other detail props were left out"};

Box pointBox(const Vec3& point) {
  return {point, point};
}

/// The game measures at one point of a model. If that is inside a wall, another will do.
level::ModelLight probedLight(const SourceMap& source, const Vec3& point, const Box& bounds) {
  const Vec3 centre = bounds.centre();
  const std::array places{point,
                          centre,
                          Vec3(centre.x, centre.y, bounds.max.z),
                          Vec3(centre.x, centre.y, bounds.min.z),
                          bounds.max,
                          bounds.min};
  return {.probe = source.space().probe(places)};
}

std::optional<VertexLight> storedLight(const SourceMap& source, const assets::LoadedModel& model,
                                       const bsp::StaticProp& prop, std::size_t index) {
  const auto fromVertices = [&]() -> std::optional<VertexLight> {
    if ((prop.flags & bsp::kPropNoVertexLight) != 0) return std::nullopt;
    return source.models().bakedLight(model, index, source.shownLights().set().isHdr());
  };
  // The compiler gives all meshes of a prop the lightmap of the last.
  std::optional<VertexLight> light =
      model.geometry.meshes.size() > 1 ? fromVertices() : std::nullopt;
  if (!light) light = source.models().lightmapAtVertices(model, index);
  if (!light && model.geometry.meshes.size() == 1) light = fromVertices();
  return light;
}

/// Whether it is a stand-in for an old graphics card or a low setting.
bool isForOtherMachines(const bsp::StaticProp& prop) {
  constexpr std::uint16_t kDirectX9 = 90;
  if (prop.dxLevels && (*prop.dxLevels)[1] != 0 && (*prop.dxLevels)[1] < kDirectX9) return true;
  if (!prop.cpuGpuLevels) return false;
  const auto [leastCpu, mostCpu, leastGpu, mostGpu] = *prop.cpuGpuLevels;
  return game::isForOtherQuality({leastCpu, mostCpu, leastGpu, mostGpu});
}

ModelPlacement placeStaticProp(const SourceMap& source, std::size_t index) {
  const bsp::StaticProps& lump = *source.lumps().staticProps();
  const bsp::StaticProp& prop = lump.props[index];
  ModelPlacement placement{
      .node = {.name = fmt::format("static_prop_{}", index),
               .group = level::Group::Props,
               .hidden = isForOtherMachines(prop),
               .placement = {.origin = prop.origin, .angles = prop.angles, .scale = prop.scale()},
               .source = {.staticProp = index, .modelPath = lump.dictionary[prop.model]}},
      .skin = prop.skin,
      .solidity = static_cast<game::PropSolidity>(prop.solidity)};
  if (prop.tint) placement.tint.colour = {prop.tint->r, prop.tint->g, prop.tint->b, 255};
  const auto probe = [&source, &prop](const assets::LoadedModel& model, const Transform& transform,
                                      const Box& bounds) {
    const bool hasOrigin =
        (prop.flags & bsp::kPropUsesLightingOrigin) != 0 && isFinite(prop.lightingOrigin);
    return probedLight(
        source,
        hasOrigin ? prop.lightingOrigin : transform.point(model.model->illuminationPosition),
        bounds);
  };
  placement.light = [&source, &prop, index, probe](const assets::LoadedModel& model,
                                                   const Transform& transform, const Box& bounds) {
    if (auto baked = storedLight(source, model, prop, index))
      return level::ModelLight{.baked = std::move(*baked)};
    return probe(model, transform, bounds);
  };
  // Later games store light that suits a normal map too.
  constexpr std::int32_t kLastVersionWithFlatLight = 20;
  if (source.bspVersion() <= kLastVersionWithFlatLight) placement.perPixelLight = probe;
  return placement;
}

void addInPlace(level::Level& level, std::vector<ModelPlacement> placements,
                const SourceMap& source, MaterialImporter& materials) {
  std::vector<ModelPlacement> kept;
  for (ModelPlacement& placement : placements) {
    const auto group =
        source.groupAt(pointBox(placement.node.placement.origin), placement.node.group);
    if (!group) continue;
    placement.node.group = *group;
    if (group == level::Group::Skybox) placement.solidity = game::PropSolidity::None;
    if (!source.isLit()) placement.light = nullptr;
    kept.push_back(std::move(placement));
  }
  addPlacements(level, std::move(kept), source.models(), materials, source.context());
}

void addDetailModels(level::Level& level, const bsp::DetailProps& details, const SourceMap& source,
                     MaterialImporter& materials) {
  std::vector<ModelPlacement> placements;
  for (const bsp::DetailProp& prop : details.props) {
    if (prop.shape != bsp::DetailProp::Shape::Model) continue;
    const auto evenLight = [colour = prop.light](const assets::LoadedModel& model, const Transform&,
                                                 const Box&) {
      level::ModelLight light;
      for (const SkinnedMesh& mesh : model.geometry.meshes)
        light.baked.emplace_back(mesh.positions.size(), colour);
      return light;
    };
    placements.push_back(
        {.node = {.name = fmt::format("detail_prop_{}", &prop - details.props.data()),
                  .group = level::Group::Details,
                  .placement = {.origin = prop.origin, .angles = prop.angles},
                  .source = {.modelPath = details.models[prop.index]}},
         .light = evenLight});
  }
  addInPlace(level, std::move(placements), source, materials);
}

void addDetailSprites(level::Level& level, const bsp::DetailProps& details, const SourceMap& source,
                      MaterialImporter& materials) {
  const auto isSprite = [](const bsp::DetailProp& prop) {
    return prop.shape != bsp::DetailProp::Shape::Model;
  };
  if (std::none_of(details.props.begin(), details.props.end(), isSprite)) return;
  const Entity* world = source.lumps().entities().find("worldspawn");
  std::string_view name = world != nullptr ? world->text("detailmaterial") : "";
  if (name.empty()) name = "detail/detailsprites";
  const std::optional<std::size_t> material =
      materials.find({.material = name, .usage = Usage::Sprite});
  const assets::Texture* sheet = source.resolver().baseTexture(name);
  if (!material || sheet == nullptr) return;

  const float aspect =
      static_cast<float>(sheet->header.width) / static_cast<float>(sheet->header.height);
  std::map<std::pair<level::Group, bool>, level::Surface> surfaces;
  for (const bsp::DetailProp& prop : details.props) {
    const auto group = isSprite(prop) ? source.groupAt(pointBox(prop.origin), level::Group::Details)
                                      : std::nullopt;
    if (!group) continue;
    const bool turns = source.context().options.shading && prop.facesCamera &&
                       prop.shape == bsp::DetailProp::Shape::Sprite;
    addDetailSprite(surfaces[{*group, turns}], prop, details.sprites[prop.index], aspect, turns);
  }
  for (auto& [key, surface] : surfaces) {
    const auto [group, turns] = key;
    surface.material =
        turns
            ? materials.find({.material = name, .usage = Usage::TurningSprite}).value_or(*material)
            : *material;
    surface.node = level.add(level::Node{.name = "detail_sprites", .group = group});
    if (!source.isLit()) surface.vertexLight.clear();
    level.surfaces.push_back(std::move(surface));
  }
}

void addRopes(level::Level& level, const SourceMap& source, MaterialImporter& materials) {
  for (Rope& rope : hangRopes(source.rules(), materials)) {
    const Box bounds = rope.mesh.bounds();
    const std::optional<level::Group> group =
        source.groupAt(pointBox(bounds.centre()), level::Group::Details);
    if (!group) continue;
    rope.node.group = *group;
    level::Surface surface{.mesh = std::move(rope.mesh),
                           .material = rope.material,
                           .node = level.add(std::move(rope.node))};
    if (source.isLit()) {
      const lighting::LightProbe probe = source.space().probe(std::array{bounds.centre()});
      for (const geometry::Vertex& vertex : surface.mesh.vertices) {
        surface.vertexLight.push_back(probe.shade(vertex.position, vertex.normal));
      }
    }
    level.surfaces.push_back(std::move(surface));
  }
}

}  // namespace

void addProps(level::Level& level, const SourceMap& source, MaterialImporter& materials) {
  std::vector<ModelPlacement> placements;
  for (std::size_t index = 0; index < source.lumps().staticPropList().size(); ++index) {
    placements.push_back(placeStaticProp(source, index));
  }
  for (ModelPlacement& placement : placeModelEntities(source.rules())) {
    placement.light = [&source](const assets::LoadedModel& model, const Transform& transform,
                                const Box& bounds) {
      return probedLight(source, transform.point(model.model->illuminationPosition), bounds);
    };
    placements.push_back(std::move(placement));
  }
  requireAtMost(
      placements.size() *
          bsp::decodeWorldLights(source.lumps(), source.shownLights().set().isHdr()).size(),
      limits::kPropsTimesLights, "pairs of a prop and a light");
  addInPlace(level, std::move(placements), source, materials);
}

void addDetails(level::Level& level, const SourceMap& source, MaterialImporter& materials) {
  bsp::DetailProps details;
  try {
    if (const auto lump = source.lumps().gameLump("dprp")) details = bsp::decodeDetailProps(*lump);
  } catch (const Error& error) {
    source.lumps().warnings().add(kBadDetailProps, error.what());
  }
  if (source.context().options.props) addDetailModels(level, details, source, materials);
  addDetailSprites(level, details, source, materials);
  addRopes(level, source, materials);
}

}  // namespace bsp_to_glb::importers::source
