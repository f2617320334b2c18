#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// QuakeShack's material overrides: JSON that gives a Quake texture other images and flags.
namespace bsp_to_glb::qsmat {

struct Material {
  std::string name;
  /// Relative to the game folder; empty if not given.
  std::string diffuse;
  std::string normal;
  std::string specular;
  std::string luminance;
  /// How many texels one repeat covers, whatever the size of the images.
  std::optional<float> width;
  std::optional<float> height;
  bool transparent = false;
  bool sky = false;
  bool turbulent = false;
  bool fullbright = false;
  bool skip = false;
  std::vector<std::string> unknownFlags;
};

/// Sorted by name.
std::vector<Material> parse(std::string_view text);

}  // namespace bsp_to_glb::qsmat
