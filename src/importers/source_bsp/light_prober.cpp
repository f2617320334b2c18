#include "bsp_to_glb/importers/source_bsp/light_prober.hpp"

#include <algorithm>

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/game/light_styles.hpp"
#include "bsp_to_glb/importers/source/world_lights.hpp"

namespace bsp_to_glb::importers::source {

LightProber::LightProber(const bsp::Map& map, bool hdr, const LeafTree& tree,
                         const geometry::RayCaster& world)
    : tree_(tree), world_(world), ambience_(map, hdr) {
  const game::LightStyles styles(map.entities());
  for (const bsp::WorldLight& light : bsp::decodeWorldLights(map, hdr)) {
    const bool isAmbient = light.inAmbientCubes || light.kind == bsp::WorldLight::Kind::SkyAmbient;
    if (!isAmbient && styles.isOn(light.style)) lights_.push_back(emitterOf(light));
  }
}

/// The samples of the point's leaf, or of the nearest leaves that have any, weighted by nearness.
lighting::AmbientCube LightProber::ambientAt(const Vec3& point) const {
  lighting::AmbientCube sum{};
  float total = 0;
  for (const float reach : {0.0F, 16.0F, 64.0F, 256.0F, 1024.0F}) {
    for (const std::uint32_t leaf : tree_.leavesTouching(Box{point, point}.grown(reach))) {
      for (const bsp::AmbientSample& sample : ambience_.samples(leaf, tree_.leaves()[leaf])) {
        const Vec3 offset = sample.position - point;
        const float weight = 1 / (1 + glm::dot(offset, offset));
        for (std::size_t side = 0; side < sum.size(); ++side)
          sum[side] += sample.cube[side] * weight;
        total += weight;
      }
    }
    if (!(total > 0)) continue;
    for (Vec3& side : sum) side /= total;
    break;
  }
  return sum;
}

bool LightProber::reaches(const lighting::Emitter& light, const Vec3& point) const {
  const Vec3 direction = light.directionFrom(point);
  if (light.kind == lighting::Emitter::Kind::Sun) {
    constexpr float kAcrossTheWorld = 250'000;
    const auto* hit = world_.firstHit(point, point + direction * kAcrossTheWorld);
    return hit != nullptr && hit->isSky;
  }
  // The ray stops short, because a light may lie on its ceiling.
  constexpr float kClearance = 4;
  return world_.firstHit(point, light.origin - direction * kClearance) == nullptr;
}

lighting::LightProbe LightProber::probe(std::span<const Vec3> places) const {
  const auto open = std::find_if(places.begin(), places.end(), [&](const Vec3& place) {
    return (tree_.leaves()[tree_.leafAt(place)].contents & bsp::kContentsSolid) == 0;
  });
  const Vec3 point = open != places.end() ? *open : places.front();

  constexpr float kFaintest = 0.002F;
  std::vector<std::pair<float, const lighting::Emitter*>> strongestFirst;
  for (const lighting::Emitter& light : lights_) {
    const float strength = luminance(light.arrivingAt(point));
    if (strength > kFaintest) strongestFirst.emplace_back(-strength, &light);
  }
  std::sort(strongestFirst.begin(), strongestFirst.end());

  constexpr std::size_t kMostLights = 6;
  lighting::LightProbe probe{.ambient = ambientAt(point)};
  for (const auto& [strength, light] : strongestFirst) {
    if (probe.lights.size() < kMostLights && reaches(*light, point)) probe.lights.push_back(*light);
  }
  return probe;
}

}  // namespace bsp_to_glb::importers::source
