#include "bsp_to_glb/formats/vmt/metadata.hpp"

#include <algorithm>
#include <cmath>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::vmt {
namespace {

std::string_view familyOf(std::string_view shader) {
  for (const std::string_view family :
       {"lightmappedGeneric", "vertexLitGeneric", "unlitGeneric", "worldVertexTransition"}) {
    if (equalsNoCase(shader, family)) return family;
  }
  return "unsupported";
}

std::string_view trimmedInput(const Values& inputs, std::string_view key) {
  const auto found = inputs.find(key);
  return found == inputs.end() ? std::string_view() : trim(found->second);
}

std::vector<TextureReference> texturesOf(const Values& inputs) {
  std::vector<TextureReference> textures;
  for (const std::string_view role : {"baseTexture", "bumpMap", "detail", "envMap"}) {
    const std::string key = '$' + toLower(role);
    const std::string_view name = trimmedInput(inputs, key);
    if (name.empty()) continue;
    const bool builtIn = role == "envMap" && isEngineTexture(name);
    textures.push_back({role, withForwardSlashes(inputs.at(key)), builtIn});
  }
  return textures;
}

Features featuresOf(const Values& inputs, std::string_view family) {
  const auto isOn = [&](std::string_view key) {
    const std::string_view value = trimmedInput(inputs, key);
    return equalsNoCase(value, "true") || parseFloat(value).value_or(0) != 0;
  };
  std::optional<float> reference = parseFloat(trimmedInput(inputs, "$alphatestreference"));
  if (reference && !std::isfinite(*reference)) reference.reset();
  return {.unlit = family == "unlitGeneric",
          .translucent = isOn("$translucent"),
          .additive = isOn("$additive"),
          .alphaTest = isOn("$alphatest"),
          .noCull = isOn("$nocull"),
          .bump = !trimmedInput(inputs, "$bumpmap").empty(),
          .ssBump = isOn("$ssbump"),
          .detail = !trimmedInput(inputs, "$detail").empty(),
          .selfIllum = isOn("$selfillum"),
          .alphaTestReference = reference};
}

bool animates(const std::string& proxy) {
  const std::string name = toLower(proxy);
  return name.find("animated") != std::string::npos ||
         name.find("texturetoggle") != std::string::npos;
}

}  // namespace

bool isEngineTexture(std::string_view name) {
  return equalsNoCase(name, "env_cubemap") || startsWithNoCase(name, "_rt_");
}

Metadata describe(std::string_view shader, Values inputs, std::vector<Proxy> proxies) {
  Metadata metadata{.shader = std::string(shader), .family = familyOf(shader)};
  metadata.textures = texturesOf(inputs);
  metadata.features = featuresOf(inputs, metadata.family);
  if (const auto found = inputs.find("$surfaceprop"); found != inputs.end()) {
    metadata.surfaceProp = found->second;
  }
  for (const Proxy& proxy : proxies) metadata.proxies.push_back(proxy.name);
  metadata.animated = std::any_of(metadata.proxies.begin(), metadata.proxies.end(), animates);
  metadata.inputs = std::move(inputs);
  metadata.proxyDefinitions = std::move(proxies);
  return metadata;
}

}  // namespace bsp_to_glb::vmt
