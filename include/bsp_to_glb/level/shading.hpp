#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "bsp_to_glb/level/texture.hpp"

// docs/schemas/shading.schema.json lists the names that these types hold, with their meanings.
namespace bsp_to_glb::level {

/// What a proxy reads or writes: a variable, one component of one, or a constant.
struct Operand {
  /// Empty for a constant.
  std::string variable;
  std::optional<std::size_t> component;
  std::vector<float> constant;
};

/// A step that sets one of a material's variables in every frame.
struct Proxy {
  std::string_view kind;
  Operand result;
  std::map<std::string_view, Operand> inputs;
};

/// How the game itself draws a layer, with its text parsed and its defaults filled in.
struct Shading {
  std::string_view shader = "surface";
  std::string_view blend = "opaque";
  std::set<std::string_view> features;
  /// Each is a number, a vector, or the two rows of a transform of texture coordinates.
  std::map<std::string, std::vector<float>, std::less<>> variables;
  /// The frames of each texture, by its role. Without a "base", the layer's own texture serves.
  std::map<std::string_view, std::vector<Texture>> textures;
  /// Among the environment's. Without one, a material that reflects takes the nearest.
  std::optional<std::size_t> cubemap;
  std::vector<Proxy> proxies;
};

}  // namespace bsp_to_glb::level
