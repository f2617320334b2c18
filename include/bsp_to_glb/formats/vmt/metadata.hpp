#pragma once

#include <vector>

#include "bsp_to_glb/formats/vmt/parameters.hpp"

namespace bsp_to_glb::vmt {

struct TextureReference {
  std::string_view role;  // "baseTexture", "bumpMap", "detail" or "envMap"
  std::string name;       // with forward slashes
  bool builtIn = false;   // an environment map that the engine supplies
  // Only from `withEveryTexture`.
  std::string_view parameter;  // the key, such as "$basetexture"
  std::string_view semantic;   // "color", "normal", "mask", "detail", "environment" or "flow"
};

/// A block of a material's `Proxies`, which changes its parameters as the game runs.
struct Proxy {
  std::string name;
  /// As written, in order.
  std::vector<std::pair<std::string, std::string>> parameters;
};

struct Features {
  bool unlit = false;
  bool translucent = false;
  bool additive = false;
  bool alphaTest = false;
  bool noCull = false;
  bool bump = false;
  bool ssBump = false;
  bool detail = false;
  bool selfIllum = false;
  std::optional<float> alphaTestReference;
};

/// A material as the material manifest and the data preset describe it: its top-level keys on a
/// PC without HDR, fallback blocks ignored.
struct Metadata {
  std::string shader;       // as written
  std::string_view family;  // such as "lightmappedGeneric", or "unsupported"
  Values inputs;
  std::vector<TextureReference> textures;
  Features features;
  std::optional<std::string> surfaceProp;
  std::vector<std::string> proxies;
  std::vector<Proxy> proxyDefinitions;
  bool animated = false;
};

/// Whether a texture name is the nearest cubemap or a render target, neither of which is a file.
bool isEngineTexture(std::string_view name);

Metadata describe(std::string_view shader, Values inputs, std::vector<Proxy> proxies);

/// The same material with the textures of all 32 roles that the Rust exporter's head knows.
Metadata withEveryTexture(Metadata metadata);

}  // namespace bsp_to_glb::vmt
