#include "bsp_to_glb/importers/source/world_lights.hpp"

#include "bsp_to_glb/game/light_styles.hpp"

namespace bsp_to_glb::importers::source {
namespace {

using bsp::WorldLight;
using Kind = WorldLight::Kind;

/// A glowing texture is compiled into a light for every few luxels. Those in one cell that face
/// one way become one.
std::vector<WorldLight> mergeSurfaceLights(const std::vector<WorldLight>& lights) {
  constexpr float kCellSize = 256;
  std::vector<WorldLight> merged;
  std::map<std::array<float, 6>, std::pair<std::size_t, float>> cells;  // to its place and count
  for (const WorldLight& light : lights) {
    const Vec3 cell = glm::floor(light.origin / kCellSize);
    const Vec3 facing = glm::round(light.direction);
    if (light.kind == Kind::Surface) {
      auto& [place, count] = cells[{cell.x, cell.y, cell.z, facing.x, facing.y, facing.z}];
      if (++count > 1) {
        merged[place].origin += (light.origin - merged[place].origin) / count;
        merged[place].intensity += light.intensity;
        continue;
      }
      place = merged.size();
    }
    merged.push_back(light);
  }
  return merged;
}

using EmitterKind = lighting::Emitter::Kind;

EmitterKind emitterKindOf(Kind kind) {
  switch (kind) {
    case Kind::Surface:
      return EmitterKind::Surface;
    case Kind::Spot:
      return EmitterKind::Spot;
    case Kind::Sun:
      return EmitterKind::Sun;
    case Kind::Quake:
      return EmitterKind::Linear;
    default:
      return EmitterKind::Point;
  }
}

}  // namespace

lighting::Emitter emitterOf(const WorldLight& light) {
  return {.kind = emitterKindOf(light.kind),
          .origin = light.origin,
          .intensity = light.intensity,
          .direction = light.direction,
          .innerCosine = light.innerCosine,
          .outerCosine = light.outerCosine,
          .exponent = light.exponent,
          .radius = light.radius,
          .attenuation = light.attenuation};
}

level::Light approximateLight(const lighting::Emitter& light, std::size_t index) {
  level::Light result{.name = fmt::format("light_{}", index),
                      .origin = light.origin,
                      .direction = unitOr(light.direction, {0, 0, -1})};
  if (light.kind == EmitterKind::Sun) {
    result.name = "sun";
    result.kind = level::Light::Kind::Directional;
    result.brightness = light.intensity;
    return result;
  }
  // glTF's lights fall off with the square. One that does not is matched at a room's width.
  constexpr float kRoomWidth = 200;
  const float distance = light.radius > 0 ? std::min(light.radius / 2, kRoomWidth) : kRoomWidth;
  const float ratio = distance / level::Light::kReferenceDistance;
  result.brightness = light.arrivingAt(light.origin + result.direction * distance) * ratio * ratio;
  if (light.radius > 0) result.range = light.radius;
  if (light.kind == EmitterKind::Spot || light.kind == EmitterKind::Surface) {
    const auto angle = [](float cosine) { return std::acos(std::clamp(cosine, 0.0F, 1.0F)); };
    result.kind = level::Light::Kind::Spot;
    result.innerCone = angle(light.kind == EmitterKind::Spot ? light.innerCosine : 1);
    result.outerCone = angle(light.kind == EmitterKind::Spot ? light.outerCosine : 0);
  }
  return result;
}

std::vector<level::Light> translateWorldLights(const bsp::Map& map, bool hdr) {
  const game::LightStyles styles(map.entities());
  std::vector<level::Light> lights;
  for (const WorldLight& light : mergeSurfaceLights(bsp::decodeWorldLights(map, hdr))) {
    if (light.kind == Kind::SkyAmbient) continue;
    lights.push_back(approximateLight(emitterOf(light), lights.size()));
    lights.back().hidden = !styles.isOn(light.style);
  }
  return lights;
}

}  // namespace bsp_to_glb::importers::source
