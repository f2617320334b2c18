#include "bsp_to_glb/game/source_rules.hpp"
#include "bsp_to_glb/importers/source/model_placements.hpp"
#include "bsp_to_glb/importers/source_bsp/level_steps.hpp"

namespace bsp_to_glb::importers::source {
namespace {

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
               .castsNoShadow = (prop.flags & bsp::kPropNoShadow) != 0,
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

}  // namespace

void addModels(level::Level& level, std::vector<ModelPlacement> placements, const SourceMap& source,
               MaterialImporter& materials) {
  std::vector<ModelPlacement> kept;
  for (ModelPlacement& placement : placements) {
    const auto group = source.groupAt(placement.node.placement.origin, placement.node.group);
    if (!group) continue;
    placement.node.group = *group;
    if (group == level::Group::Skybox) placement.solidity = game::PropSolidity::None;
    if (!source.isLit()) placement.light = nullptr;
    kept.push_back(std::move(placement));
  }
  addPlacements(level, std::move(kept), source.models(), materials, source.context());
}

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
  addModels(level, std::move(placements), source, materials);
}

}  // namespace bsp_to_glb::importers::source
