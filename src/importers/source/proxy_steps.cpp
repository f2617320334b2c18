#include "bsp_to_glb/importers/source/proxy_steps.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::importers::source {
namespace {

struct ProxyInput {
  std::string_view name;
  /// The material's key for it.
  std::string_view key;
  float fallback = 0;
};

struct ProxyKind {
  /// In any case, it is also the material's name for it.
  std::string_view name;
  std::vector<ProxyInput> inputs;
  std::string_view resultKey = "resultvar";
};

const std::vector<ProxyKind>& proxyKinds() {
  constexpr ProxyInput kA{.name = "a", .key = "srcvar1"};
  constexpr ProxyInput kB{.name = "b", .key = "srcvar2"};
  constexpr ProxyInput kLeast{.name = "min", .key = "minval"};
  constexpr ProxyInput kMost{.name = "max", .key = "maxval", .fallback = 1};
  static const std::vector<ProxyKind> kinds{
      {"abs", {kA}},
      {"add", {kA, kB}},
      {"animatedTexture", {{"rate", "animatedtextureframerate", 15}}, "animatedtextureframenumvar"},
      {"clamp", {kA, {"min", "min", 0}, {"max", "max", 1}}},
      {"currentTime", {}},
      {"divide", {kA, kB}},
      {"equals", {kA}},
      {"exponential",
       {kA,
        {"scale", "scale", 1},
        {"offset", "offset", 0},
        {"min", "minval", -1e9F},
        {"max", "maxval", 1e9F}}},
      {"frac", {kA}},
      {"gaussianNoise",
       {{"mean", "mean", 0},
        {"halfWidth", "halfwidth", 1},
        {"min", "minval", -1e9F},
        {"max", "maxval", 1e9F}}},
      {"int", {kA}},
      {"lessOrEqual", {kA, kB, {"then", "lessequalvar", 0}, {"else", "greatervar", 0}}},
      {"linearRamp", {{"rate", "rate", 1}, {"initial", "initialvalue", 0}}},
      {"multiply", {kA, kB}},
      {"selectFirstIfNonZero", {kA, kB}},
      {"sine",
       {{"period", "sineperiod", 1},
        {"min", "sinemin", 0},
        {"max", "sinemax", 1},
        {"offset", "timeoffset", 0}}},
      {"subtract", {kA, kB}},
      {"textureScroll",
       {{"rate", "texturescrollrate", 1},
        {"angle", "texturescrollangle", 0},
        {"scale", "texturescale", 1}},
       "texturescrollvar"},
      {"textureTransform",
       {{"centre", "centervar", 0.5F},
        {"scale", "scalevar", 1},
        {"angle", "rotatevar", 0},
        {"offset", "translatevar", 0}}},
      {"uniformNoise", {kLeast, kMost}},
      {"wrapMinMax", {kA, kLeast, kMost}},
  };
  return kinds;
}

std::vector<float> storedValueOf(const vmt::Parameters& vmt, std::string_view key) {
  if (const std::optional<UvTransform> transform = vmt.transform(key)) return rowsOf(*transform);
  if (vmt.text(key).find_first_of("[{") == std::string_view::npos) return {vmt.number(key)};
  const Vec3 vector = vmt.vector(key, Vec3(0));
  return {vector.x, vector.y, vector.z};
}

/// "$name" or "$name[1]". The variable is added to `shading` unless that has it.
level::Operand variableOperand(std::string_view text, const vmt::Parameters& vmt,
                               level::Shading& shading) {
  const std::size_t bracket = text.find('[');
  const std::string key = toLower(trim(text.substr(0, bracket)));
  level::Operand operand{.variable = key.substr(1)};
  if (bracket != std::string_view::npos)
    operand.component = std::clamp(leadingInt(text.substr(bracket + 1)), 0, 3);
  shading.variables.try_emplace(operand.variable, storedValueOf(vmt, key));
  return operand;
}

bool namesVariable(std::string_view text) {
  return text.size() > 1 && text.front() == '$' && !isSpace(text[1]) && text[1] != '[';
}

/// A conveyor's belt is a scroll at the speed of its entity.
vmt::Parameters asTextureScroll(vmt::Parameters conveyor, const level::Tint& tint) {
  conveyor.shader = "texturescroll";
  conveyor.values["texturescrollangle"] = "180";
  conveyor.values["texturescrollrate"] = fmt::format("{}", conveyorRate(tint));
  return conveyor;
}

void addProxyStep(level::Shading& shading, const vmt::Parameters& proxy,
                  const vmt::Parameters& vmt) {
  for (const ProxyKind& kind : proxyKinds()) {
    const std::string_view result = proxy.text(kind.resultKey);
    if (!equalsNoCase(kind.name, proxy.shader) || !namesVariable(result)) continue;
    level::Proxy step{.kind = kind.name, .result = variableOperand(result, vmt, shading)};
    for (const auto& [name, key, fallback] : kind.inputs) {
      if (namesVariable(proxy.text(key))) {
        step.inputs[name] = variableOperand(proxy.text(key), vmt, shading);
      } else {
        step.inputs[name].constant =
            proxy.has(key) ? storedValueOf(proxy, key) : std::vector{fallback};
      }
    }
    shading.proxies.push_back(std::move(step));
  }
}

}  // namespace

float conveyorRate(const level::Tint& tint) {
  constexpr float kUnitsInRepeat = 128;
  return static_cast<float>(tint.conveyorSpeed) / kUnitsInRepeat;
}

std::vector<float> rowsOf(const UvTransform& transform) {
  const Vec2 u =
      UvTransform{.scale = transform.scale, .rotation = transform.rotation}.apply({1, 0});
  const Vec2 v =
      UvTransform{.scale = transform.scale, .rotation = transform.rotation}.apply({0, 1});
  return {u.x, v.x, transform.offset.x, u.y, v.y, transform.offset.y};
}

void addProxySteps(level::Shading& shading, const vmt::Parameters& vmt, const level::Tint& tint) {
  for (const vmt::Parameters& proxy : vmt.proxies) {
    if (shading.proxies.size() == limits::kProxies) return;
    addProxyStep(shading, proxy.shader == "conveyorscroll" ? asTextureScroll(proxy, tint) : proxy,
                 vmt);
  }
}

}  // namespace bsp_to_glb::importers::source
