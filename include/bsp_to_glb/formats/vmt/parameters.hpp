#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bsp_to_glb/core/math.hpp"
#include "bsp_to_glb/core/transform.hpp"

namespace bsp_to_glb::vmt {

/// Values by lower-case key, such as "$basetexture" or "%compilewater".
using Values = std::map<std::string, std::string, std::less<>>;

/// What the game renders a material with on a high-end PC. Give keys in lower case, with their $
/// or %. Every number is finite.
struct Parameters {
  /// Lower case, without an "sdk_" prefix or a suffix such as "_dx9" or "_hdr_dx9".
  std::string shader;
  Values values;
  /// Each changes a value in every frame. Its `shader` is its own name, such as "texturescroll".
  std::vector<Parameters> proxies;

  bool has(std::string_view key) const { return values.contains(key); }
  /// Trimmed; empty if the key is absent.
  std::string_view text(std::string_view key) const;
  /// Of a vector, its first component.
  float number(std::string_view key, float fallback = 0) const;
  bool flag(std::string_view key) const;
  /// A colour or vector: "[1 .5 0]", "{255 128 0}" or one number for all components. Colours are
  /// as written, which for most is gamma space.
  Vec3 vector(std::string_view key, Vec3 fallback) const;
  /// "center .5 .5 scale 1 1 rotate 0 translate 0 0", or a 4×4 matrix, whose shear is lost.
  /// Nothing if the key is absent or incomplete.
  std::optional<UvTransform> transform(std::string_view key) const;
};

}  // namespace bsp_to_glb::vmt
