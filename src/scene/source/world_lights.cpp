#include "bsp_to_glb/scene/source/world_lights.hpp"

#include "bsp_to_glb/lighting/light_probe.hpp"

namespace bsp_to_glb::scene::source {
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

}  // namespace

LevelLight translateWorldLight(const WorldLight& light, std::size_t index) {
  LevelLight result{fmt::format("light_{}", index), Light::Kind::Point, light.origin,
                    unitOr(light.direction, {0, 0, -1})};
  if (light.kind == Kind::Sun) {
    result.name = "sun";
    result.kind = Light::Kind::Directional;
    result.brightness = light.intensity;
    return result;
  }
  // glTF's lights fall off with the square. One that does not is matched at a room's width.
  const float distance = light.radius > 0 ? std::min(light.radius / 2, 200.0F) : 200;
  const float ratio = distance / LevelLight::kReferenceDistance;
  result.brightness =
      lighting::lightArriving(light, light.origin + result.direction * distance) * ratio * ratio;
  if (light.radius > 0) result.range = light.radius;
  if (light.kind == Kind::Spot || light.kind == Kind::Surface) {
    const auto angle = [](float cosine) { return std::acos(std::clamp(cosine, 0.0F, 1.0F)); };
    result.kind = Light::Kind::Spot;
    result.innerCone = angle(light.kind == Kind::Spot ? light.innerCosine : 1);
    result.outerCone = angle(light.kind == Kind::Spot ? light.outerCosine : 0);
  }
  return result;
}

std::vector<LevelLight> translateWorldLights(const bsp::Map& map, bool hdr) {
  const lighting::LightStyles styles(map.entities());
  std::vector<LevelLight> lights;
  for (const WorldLight& light : mergeSurfaceLights(bsp::decodeWorldLights(map, hdr))) {
    if (light.kind == Kind::SkyAmbient || !isFinite(light.origin)) continue;
    lights.push_back(translateWorldLight(light, lights.size()));
    lights.back().hidden = !styles.isOn(light.style);
  }
  return lights;
}

}  // namespace bsp_to_glb::scene::source
