#pragma once

#include <vector>

#include "bsp_to_glb/formats/vmt/parameters.hpp"

namespace bsp_to_glb::vmt {

struct TextureReference {
  std::string_view role;  // "baseTexture", "bumpMap", "detail" or "envMap"
  std::string name;       // with forward slashes
  bool builtIn = false;   // an environment map that the engine supplies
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
  bool animated = false;
};

/// Whether a texture name is the nearest cubemap or a render target, neither of which is a file.
bool isEngineTexture(std::string_view name);

Metadata describe(std::string_view shader, Values inputs, std::vector<std::string> proxies);

}  // namespace bsp_to_glb::vmt
