#pragma once

#include "bsp_to_glb/assets/quake_textures.hpp"
#include "bsp_to_glb/scene/level.hpp"
#include "bsp_to_glb/scene/quake/texture_names.hpp"

namespace bsp_to_glb::scene {

/// A texture with all that it takes to decode it.
struct QuakeImage {
  std::string name;
  assets::QuakeTexture texture;
  quake::Palette palette;  // unless it is an image file

  /// Whether its palette is Quake's, whose last colours glow.
  bool hasQuakePalette() const;
  /// With `holes`, the palette's last colour is clear.
  Image decode(bool holes = false) const;
  std::size_t pixelCount() const { return std::size_t{texture.size.x} * texture.size.y; }
};

/// The images of one texture name. All but the first come only from QSMAT.
struct QuakeImages {
  std::optional<QuakeImage> diffuse;
  std::optional<QuakeImage> normal;
  std::optional<QuakeImage> specular;
  std::optional<QuakeImage> luminance;
  bool fullbright = false;
};

/// How an entity has its faces drawn.
struct QuakeRendering {
  float opacity = 1;
  bool additive = false;
  /// For the surface of a liquid brush. Compiled maps have a face for each side.
  bool doubleSided = false;

  auto operator<=>(const QuakeRendering&) const = default;
};

Look makeQuakeLook(std::string_view name, const QuakeImages& images, const QuakeTraits& traits,
                   const QuakeRendering& rendering, ImageLibrary& library);

}  // namespace bsp_to_glb::scene
