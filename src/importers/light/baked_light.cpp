#include "bsp_to_glb/importers/light/baked_light.hpp"

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/game/light_styles.hpp"
#include "bsp_to_glb/importers/light/glowing_textures.hpp"
#include "bsp_to_glb/importers/light/quake_rig.hpp"
#include "bsp_to_glb/importers/light/shadow_casters.hpp"
#include "bsp_to_glb/importers/vmf/lights.hpp"
#include "bsp_to_glb/lighting/bake/baker.hpp"

namespace bsp_to_glb::importers {
namespace {

using lighting::Baker;
using lighting::Chart;

constexpr WarningKind kNoLights{"noLights",
                                "the map has no lights, so it is shown at full brightness"};

class BakedLightmaps : public level::Lightmaps {
 public:
  BakedLightmaps(std::shared_ptr<const Baker> baker, std::size_t count,
                 const game::LightStyles& styles)
      : baker_(std::move(baker)), count_(count), styles_(styles) {}

  std::size_t size() const override { return count_; }
  Layout layout(std::size_t index) const override {
    Layout layout{.size = baker_->lightOn(index).front().grid.size};
    for (const lighting::StyledLight& light : baker_->lightOn(index))
      layout.styles.push_back(light.style);
    return layout;
  }
  lighting::LightGrid atStart(std::size_t index) const override {
    const std::vector<lighting::StyledLight>& lights = baker_->lightOn(index);
    lighting::LightGrid sum = lights.front().grid;
    for (const auto& [style, grid] : std::span(lights).subspan(1)) {
      if (!styles_.isOn(style)) continue;
      for (std::size_t i = 0; i < sum.luxels.size(); ++i) sum.luxels[i] += grid.luxels[i];
    }
    return inLinearLight(std::move(sum));
  }
  lighting::LightGrid ofStyle(std::size_t index, std::size_t slot,
                              std::size_t /*direction*/) const override {
    return inLinearLight(baker_->lightOn(index)[slot].grid);
  }

 private:
  lighting::LightGrid inLinearLight(lighting::LightGrid grid) const {
    for (Vec3& luxel : grid.luxels) luxel = baker_->rig().toLinear(luxel);
    return grid;
  }

  std::shared_ptr<const Baker> baker_;
  std::size_t count_;
  game::LightStyles styles_;
};

/// `blank` is `whole` without its vertices and triangles.
level::Surface partOf(const level::Surface& blank, const level::Surface& whole,
                      std::vector<geometry::Triangle> triangles) {
  level::Surface part = blank;
  std::map<std::uint32_t, std::uint32_t> kept;
  for (geometry::Triangle& triangle : triangles) {
    for (std::uint32_t& corner : triangle) {
      const auto [found, isNew] = kept.try_emplace(corner, static_cast<std::uint32_t>(kept.size()));
      if (isNew) part.mesh.vertices.push_back(whole.mesh.vertices[corner]);
      if (isNew && corner < whole.shaderInputs.size())
        part.shaderInputs.push_back(whole.shaderInputs[corner]);
      corner = found->second;
    }
  }
  part.mesh.triangles = std::move(triangles);
  return part;
}

/// A brush entity's `_minlight` is a lightmap sample in Quake, and 128 of them in the later
/// engines.
float minimumLightOf(const Entity* entity, game::Engine engine) {
  if (entity == nullptr || entity->isA("worldspawn")) return 0;
  const float samples =
      entity->number("_minlight", 0) * (engine == game::Engine::Quake ? 1.0F : 128.0F);
  const float light = samples * (engine == game::Engine::Source ? 1.0F / 255 : kPerQuakeSample);
  return light > 0 ? std::min(light, 1e3F) : 0;
}

/// Splits the surfaces into their faces, and gives each its index among the charts.
std::vector<Chart> splitIntoCharts(level::Level& level, const ImageSampler& textures,
                                   game::Engine engine) {
  std::vector<Chart> charts;
  for (level::Surface& whole : std::exchange(level.surfaces, {})) {
    const level::Node& node = level.nodes[whole.node];
    const level::Material& material = level.materials[whole.material];
    const bool isWall = !node.hidden && whole.lift == 0 && stopsLight(material) &&
                        castsShadows(node.source.entity) && !material.base.pbr.doubleSided;
    whole.lightmap.reset();
    if (node.group == level::Group::Sky || !whole.vertexLight.empty() ||
        (!material.base.lit && !isWall)) {
      level.surfaces.push_back(std::move(whole));
      continue;
    }
    level::Surface blank = whole;
    blank.mesh = {};
    blank.shaderInputs.clear();
    const Transform transform = node.placement.transform();
    for (std::vector<geometry::Triangle>& triangles : lighting::connectedParts(whole.mesh)) {
      level::Surface& part =
          level.surfaces.emplace_back(partOf(blank, whole, std::move(triangles)));
      part.lightmap = charts.size();
      Chart& chart =
          charts.emplace_back(Chart{.mesh = part.mesh,
                                    .albedo = albedoOf(material, textures),
                                    .castsShadows = isWall,
                                    .minimum = minimumLightOf(node.source.entity, engine)});
      for (geometry::Vertex& vertex : chart.mesh.vertices) {
        vertex.position = transform.point(vertex.position);
        vertex.normal = transform.vector(vertex.normal);
      }
    }
  }
  return charts;
}

/// Returns the number of luxels.
std::size_t layOutAtScale(level::Level& level, std::vector<Chart>& charts, float scale,
                          ThreadPool& pool) {
  constexpr std::size_t kSurfacesPerTask = 256;
  pool.forEach(level.surfaces.size(), kSurfacesPerTask, [&](std::size_t i) {
    level::Surface& surface = level.surfaces[i];
    if (!surface.lightmap) return;
    Chart& chart = charts[*surface.lightmap];
    lighting::layOutLuxels(chart, surface.luxelSize * scale);
    for (std::size_t k = 0; k < chart.mesh.vertices.size(); ++k)
      surface.mesh.vertices[k].luxel = chart.mesh.vertices[k].luxel;
  });
  std::size_t total = 0;
  for (const Chart& chart : charts) total += static_cast<std::size_t>(chart.size.x) * chart.size.y;
  return total;
}

/// Luxels grow alike until all of them fit. A chart needs a few, however large they are.
void layOutCharts(level::Level& level, std::vector<Chart>& charts, float scale, ThreadPool& pool) {
  const std::size_t enough = (1 << 23) + 8 * charts.size();
  std::size_t total = layOutAtScale(level, charts, scale, pool);
  while (total > enough) {
    scale *= 2;
    total = layOutAtScale(level, charts, scale, pool);
  }
  requireAtMost(total, limits::kBakedLuxels, "luxels to bake");
}

}  // namespace

void bakeLight(level::Level& level, const Input& input) {
  const ImportContext& context = input.context();
  const lighting::Quality quality =
      context.options.lightQuality.value_or(lighting::Quality::Normal);
  // Only their mean colours are needed.
  constexpr std::uint32_t kTextureSide = 16;
  const ImageSampler textures(level.images, kTextureSide);
  lighting::BakeScene scene{.rig = input.rules().engine() == game::Engine::Source
                                       ? source::findHammerRig(input.rules().entities())
                                       : findQuakeRig(input.rules())};
  lighting::LightRig& rig = scene.rig;
  addGlowingTextures(rig, level, input, textures);
  std::erase_if(rig.lamps, [](const lighting::Lamp& lamp) {
    const lighting::Emitter& light = lamp.emitter;
    return light.intensity == Vec3(0) ||
           !isFinite(light.origin + light.intensity + light.direction + light.attenuation);
  });
  requireAtMost(rig.lamps.size(), limits::kBakedLamps, "lights to bake");
  if (rig.lamps.empty() && rig.skyAbove + rig.skyBelow + rig.minimum == Vec3(0))
    return context.warnings.note(kNoLights);

  context.timings.measure("  lay out luxels", [&] {
    // The sampler keeps each mean, so this decodes the textures side by side.
    context.pool.forEach(level.materials.size(),
                         [&](std::size_t i) { albedoOf(level.materials[i], textures); });
    scene.unseenWalls = findUnseenWalls(level, input);
    scene.props = findPropShadows(level);
    scene.charts = splitIntoCharts(level, textures, input.rules().engine());
    layOutCharts(level, scene.charts, quality == lighting::Quality::Draft ? 2 : 1, context.pool);
  });
  const std::size_t count = scene.charts.size();
  const auto baker = context.timings.measure("  bake light", [&] {
    const auto report = [&](float share) {
      context.timings.setPercent(static_cast<int>(100 * share));
    };
    return std::make_shared<const Baker>(std::move(scene), quality, context.pool, report);
  });
  context.timings.setPercent(-1);

  const game::LightStyles styles(input.entities());
  level.lightmaps = std::make_unique<BakedLightmaps>(baker, count, styles);
  for (level::Node& node : level.nodes) {
    if (!node.model) continue;
    node.model->light = [baker, styles](const Box& bounds) {
      return level::ModelLight{
          .probe = baker->probe(bounds, [&](std::uint16_t style) { return styles.isOn(style); })};
    };
  }
}

}  // namespace bsp_to_glb::importers
