#pragma once

#include "bsp_to_glb/assets/quake_textures.hpp"
#include "bsp_to_glb/image/image_library.hpp"

namespace bsp_to_glb::importers {

/// A texture with all that it takes to decode it.
struct QuakeImage {
  std::string name;
  assets::QuakeTexture texture;
  quake::Palette palette;  // unless it is an image file

  /// Whether its palette is Quake's, whose last colours glow.
  bool hasQuakePalette() const;
  /// With `holes`, the palette's last colour is clear.
  Image decode(bool holes = false) const;
  /// A recipe for this image, as it is stored.
  ImageRecipe recipe() const;
  /// Gives every pixel the palette's last colour, and its index as its opacity.
  void takeIndexAsAlpha();
};

}  // namespace bsp_to_glb::importers
