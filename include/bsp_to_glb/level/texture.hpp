#pragma once

#include <compare>
#include <cstddef>

namespace bsp_to_glb::level {

/// An image, and how it is sampled.
struct Texture {
  std::size_t image = 0;
  bool clampU = false;
  bool clampV = false;
  bool pointSampled = false;
  bool mipmapped = true;

  auto operator<=>(const Texture&) const = default;
};

/// For an atlas or a table, whose parts must not run into each other.
inline Texture lookupTexture(std::size_t image) {
  return {.image = image, .clampU = true, .clampV = true, .mipmapped = false};
}

}  // namespace bsp_to_glb::level
