#pragma once

#include "bsp_to_glb/assets/material_resolver.hpp"
#include "bsp_to_glb/image/image_library.hpp"
#include "bsp_to_glb/level/material.hpp"

namespace bsp_to_glb::importers::source {

/// What a VTF is turned into.
enum class Treatment : std::uint8_t {
  Opaque,
  Translucent,
  CutOut,
  Additive,
  AdditiveByAlpha,
  Modulate,
  ModulateTwice,
  NormalMap,
  SsBump,
  Ripples,
  Emission,       // colour times alpha, or times a mask
  Glow,           // colour with its alpha, or with a mask as alpha
  BlendMask,      // colour, with an alpha that lets it through where a blend mask's green is low
  CompressedHdr,  // colour times alpha times 8
};

/// The cutoff to use with `Treatment::BlendMask`.
constexpr float kBlendMaskCutoff = 0.1F;

/// `mask` is the second file of the treatments that take one. Both must outlive the recipe.
ImageRecipe textureRecipe(const assets::Texture& texture, Treatment treatment,
                          const assets::Texture* mask = nullptr);

/// Adds that recipe to a library, and samples it as the file's flags say.
level::Texture useTexture(ImageLibrary& library, const assets::Texture& texture,
                          Treatment treatment, const assets::Texture* mask = nullptr);

/// From a small mip, of the mask's red if there is a mask. Zero if it cannot be decoded.
float meanGlow(const assets::Texture& texture, const assets::Texture* mask);

}  // namespace bsp_to_glb::importers::source
