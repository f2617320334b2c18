#include "bsp_to_glb/scene/punctual_lights.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "bsp_to_glb/core/colour.hpp"

namespace bsp_to_glb::scene {
namespace {

/// The intensity that shows a texture as it is, at the reference distance.
float unitIntensity(bool isSun, const Presentation& presentation) {
  const float distance = isSun ? 1 : level::Light::kReferenceDistance * presentation.scale;
  // Viewers light a surface by intensity / (pi d^2), and by intensity / pi under a sun.
  const float unitless = std::numbers::pi_v<float> * distance * distance;
  constexpr float kLumensPerWatt = 683;
  switch (presentation.lightUnits) {
    case LightUnits::Unitless:
      return unitless;
    case LightUnits::Physical:
      return unitless * kLumensPerWatt;
    // The two falloffs agree at twice the reference distance, which is a room's width.
    case LightUnits::Godot:
      return isSun ? 1 : distance / 2;
  }
  return unitless;
}

}  // namespace

std::optional<Light> toPunctualLight(const level::Light& source, const Presentation& presentation) {
  const bool isSun = source.kind == level::Light::Kind::Directional;
  const float strength = brightestChannel(source.brightness);
  const float exposed = strength * presentation.exposure;
  Light light{.kind = source.kind,
              .colour = saturate(source.brightness / strength),
              .intensity = exposed * unitIntensity(isSun, presentation)};
  if (!(light.intensity > 0) || !std::isfinite(light.intensity)) return std::nullopt;
  if (!isSun) {
    // Without a range, a renderer has to try every light on every pixel.
    constexpr float kFaintest = 1.0F / 256;
    const float fadesOut =
        level::Light::kReferenceDistance * std::sqrt(exposed) / std::sqrt(kFaintest);
    light.range =
        std::max(source.range > 0.01F ? *source.range : fadesOut, 0.01F) * presentation.scale;
  }
  light.outerCone = std::clamp(source.outerCone, 0.02F, std::numbers::pi_v<float> / 2 - 1e-4F);
  light.innerCone = std::clamp(source.innerCone, 0.0F, light.outerCone - 0.01F);
  return light;
}

}  // namespace bsp_to_glb::scene
