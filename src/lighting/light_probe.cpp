#include "bsp_to_glb/lighting/light_probe.hpp"

#include "bsp_to_glb/core/colour.hpp"

namespace bsp_to_glb::lighting {
namespace {

using bsp::WorldLight;
using Kind = WorldLight::Kind;

Vec3 towards(const WorldLight& light, const Vec3& point) {
  return unitOr(light.kind == Kind::Sun ? -light.direction : light.origin - point, Vec3(0, 0, 1));
}

float spotCone(const WorldLight& light, float cosine) {
  if (cosine <= light.outerCosine) return 0;
  if (cosine >= light.innerCosine) return cosine;
  const float inward = (cosine - light.outerCosine) / (light.innerCosine - light.outerCosine);
  return cosine * (light.exponent > 0 ? std::pow(inward, light.exponent) : inward);
}

}  // namespace

Vec3 lightArriving(const WorldLight& light, const Vec3& point) {
  if (light.kind == Kind::Sun) return light.intensity;
  const float distance = std::max(glm::distance(light.origin, point), 1.0F);
  if (light.radius > 0 && distance > light.radius) return Vec3(0);
  const float cosine = -glm::dot(towards(light, point), light.direction);
  if (light.kind == Kind::Surface) {
    return light.intensity * (std::max(cosine, 0.0F) / (distance * distance));
  }
  if (light.kind == Kind::Quake)
    return light.intensity * std::max(light.attenuation.y - distance, 0.0F);
  const float falloff = glm::dot(light.attenuation, Vec3(1, distance, distance * distance));
  if (!(falloff > 0)) return Vec3(0);
  return light.intensity * ((light.kind == Kind::Spot ? spotCone(light, cosine) : 1) / falloff);
}

Vec3 LightProbe::shade(const Vec3& position, const Vec3& normal) const {
  Vec3 sum(0);
  for (int axis = 0; axis < 3; ++axis) {
    sum += ambient[2 * axis + (normal[axis] < 0 ? 1 : 0)] * (normal[axis] * normal[axis]);
  }
  for (const WorldLight* light : lights) {
    const float facing = glm::dot(normal, towards(*light, position));
    if (facing > 0) sum += lightArriving(*light, position) * facing;
  }
  return sum;
}

LightProber::LightProber(const bsp::Map& map, bool hdr, const geometry::BspTree& tree,
                         const geometry::RayCaster& world)
    : tree_(tree), world_(world), ambience_(map, hdr), lights_(bsp::decodeWorldLights(map, hdr)) {
  const LightStyles styles(map.entities());
  std::erase_if(lights_, [&](const WorldLight& light) {
    return light.inAmbientCubes || light.kind == Kind::SkyAmbient || !styles.isOn(light.style);
  });
}

/// The samples of the point's leaf, or of the nearest leaves that have any, weighted by nearness.
bsp::AmbientCube LightProber::ambientAt(const Vec3& point) const {
  bsp::AmbientCube sum{};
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

bool LightProber::reaches(const WorldLight& light, const Vec3& point) const {
  const Vec3 direction = towards(light, point);
  if (light.kind == Kind::Sun) {
    constexpr float kAcrossTheWorld = 250'000;
    const auto* hit = world_.firstHit(point, point + direction * kAcrossTheWorld);
    return hit != nullptr && hit->isSky;
  }
  // Stop short: a light may lie on its ceiling.
  constexpr float kClearance = 4;
  return world_.firstHit(point, light.origin - direction * kClearance) == nullptr;
}

LightProbe LightProber::probe(std::span<const Vec3> places) const {
  const auto open = std::find_if(places.begin(), places.end(), [&](const Vec3& place) {
    return (tree_.leaves()[tree_.leafAt(place)].contents & bsp::kContentsSolid) == 0;
  });
  const Vec3 point = open != places.end() ? *open : places.front();

  constexpr float kFaintest = 0.002F;
  std::vector<std::pair<float, const WorldLight*>> candidates;
  for (const WorldLight& light : lights_) {
    const float strength = luminance(lightArriving(light, point));
    if (strength > kFaintest) candidates.emplace_back(-strength, &light);
  }
  std::sort(candidates.begin(), candidates.end());

  constexpr std::size_t kMostLights = 6;
  LightProbe probe{ambientAt(point)};
  for (const auto& [strength, light] : candidates) {
    if (probe.lights.size() < kMostLights && reaches(*light, point)) probe.lights.push_back(light);
  }
  return probe;
}

}  // namespace bsp_to_glb::lighting
