#pragma once

#include "bsp_to_glb/assets/material_resolver.hpp"
#include "bsp_to_glb/scene/image_library.hpp"

namespace bsp_to_glb::scene::source {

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

/// Adds recipes for VTF files to a library.
class TextureImages {
 public:
  TextureImages(ImageLibrary& library, std::uint32_t maxSide)
      : library_(library), maxSide_(maxSide) {}

  /// `mask` is the second file of the treatments that take one.
  Texture use(const assets::Texture& texture, Treatment treatment,
              const assets::Texture* mask = nullptr);

 private:
  ImageLibrary& library_;
  std::uint32_t maxSide_;
};

/// From a small mip, of the mask's red if there is a mask. Zero if it cannot be decoded.
float meanGlow(const assets::Texture& texture, const assets::Texture* mask);

}  // namespace bsp_to_glb::scene::source
