#include "bsp_to_glb/importers/source/material_proxies.hpp"

#include <cmath>

#include <fmt/core.h>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/importers/source/proxy_steps.hpp"

// The proxies are those of texturescrollmaterialproxy.cpp, mathproxy.cpp, matrixproxy.cpp and
// c_func_conveyor.cpp in the Source SDK.

namespace bsp_to_glb::importers::source {
namespace {

/// A proxy's argument is a number, or the name of one of the material's values.
float argumentOf(const vmt::Parameters& proxy, std::string_view key, const vmt::Parameters& vmt,
                 float fallback) {
  const std::string_view text = proxy.text(key);
  return text.starts_with('$') ? vmt.number(toLower(text), fallback) : proxy.number(key, fallback);
}

/// How fast ramps make the two components of a value grow.
Vec2 rampsOf(std::string_view variable, const vmt::Parameters& vmt) {
  Vec2 velocity(0);
  for (const vmt::Parameters& proxy : vmt.proxies) {
    const std::string_view result = proxy.text("resultvar");
    if (proxy.shader != "linearramp" || variable.empty() || !startsWithNoCase(result, variable))
      continue;
    const std::string_view component = result.substr(variable.size());
    const float rate = argumentOf(proxy, "rate", vmt, 1);
    if (component.empty() || component == "[0]") velocity.x = rate;
    if (component.empty() || component == "[1]") velocity.y = rate;
  }
  return velocity;
}

/// Of the texture whose transform is `variable`, in repeats a second.
Vec2 scrollOf(std::string_view variable, const vmt::Parameters& vmt, const level::Tint& tint) {
  // The last proxy that sets a value counts.
  for (auto proxy = vmt.proxies.rbegin(); proxy != vmt.proxies.rend(); ++proxy) {
    if (proxy->shader == "texturetransform" && equalsNoCase(proxy->text("resultvar"), variable))
      return rampsOf(proxy->text("translatevar"), vmt);
    if (!equalsNoCase(proxy->text("texturescrollvar"), variable)) continue;
    if (proxy->shader == "conveyorscroll") return {-conveyorRate(tint), 0};
    const float angle = glm::radians(argumentOf(*proxy, "texturescrollangle", vmt, 0));
    return Vec2(std::cos(angle), std::sin(angle)) * argumentOf(*proxy, "texturescrollrate", vmt, 1);
  }
  return Vec2(0);
}

void addPulse(level::Material& material, const vmt::Parameters& vmt, const vmt::Parameters& sine,
              const Retranslate& retranslate) {
  const auto materialAt = [&](float value) {
    vmt::Parameters changed{.shader = vmt.shader, .values = vmt.values};
    changed.values[toLower(sine.text("resultvar"))] = fmt::format("{}", value);
    return retranslate(changed);
  };
  const float period = argumentOf(sine, "sineperiod", vmt, 1);
  // In seconds. A faster pulse is a flicker that no screen shows, and a slower one is not noticed.
  constexpr float kShortestPeriod = 0.05F;
  constexpr float kLongestPeriod = 3600;
  if (period < kShortestPeriod || period > kLongestPeriod) return;
  const std::optional<level::Material> low = materialAt(argumentOf(sine, "sinemin", vmt, 0));
  const std::optional<level::Material> high = materialAt(argumentOf(sine, "sinemax", vmt, 1));
  if (!low || !high) return;
  const float phase = glm::fract(-argumentOf(sine, "timeoffset", vmt, 0) / period);
  const auto pulse = [&](level::Pbr& pbr, const level::Pbr& from, const level::Pbr& to) {
    if (from.baseColour == to.baseColour || !std::isfinite(phase)) return;
    pbr.pulse = {.low = from.baseColour, .high = to.baseColour, .period = period, .phase = phase};
    if (from.baseColour.a != to.baseColour.a) pbr.alphaMode = level::AlphaMode::Blend;
  };
  pulse(material.base.pbr, low->base.pbr, high->base.pbr);
  if (material.glow && low->glow && high->glow)
    pulse(material.glow->pbr, low->glow->pbr, high->glow->pbr);
}

}  // namespace

void applyProxies(level::Material& material, const vmt::Parameters& vmt, const level::Tint& tint,
                  const Retranslate& retranslate) {
  // Water has no base texture. Its ripples are made from its normal map.
  const Vec2 velocity =
      scrollOf(vmt.has("$basetexture") ? "$basetexturetransform" : "$bumptransform", vmt, tint);
  material.base.pbr.setScroll(velocity);
  if (material.glow) material.glow->pbr.setScroll(velocity);
  for (auto proxy = vmt.proxies.rbegin(); proxy != vmt.proxies.rend(); ++proxy) {
    if (proxy->shader == "sine" &&
        matchesAnyOf(proxy->text("resultvar"), "$alpha $color $color2 $selfillumtint")) {
      addPulse(material, vmt, *proxy, retranslate);
      return;
    }
  }
}

}  // namespace bsp_to_glb::importers::source
