#pragma once

#include <optional>

#include "bsp_to_glb/assets/material_resolver.hpp"
#include "bsp_to_glb/image/image_library.hpp"
#include "bsp_to_glb/image/layering.hpp"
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

/// A VTF, and all that a material does to its pixels. The textures must outlive what is made of it.
struct TextureEdit {
  /// A colour that applies only where a mask lets it.
  struct MaskedTint {
    Vec3 colour{1};  // linear
    /// As for `tintThroughAlpha`.
    float replacing = 0;
    /// Its green is the mask. Without it, the texture's own alpha is.
    const assets::Texture* mask = nullptr;
  };

  const assets::Texture* texture = nullptr;
  Treatment treatment = Treatment::Opaque;
  /// The second file of the treatments that take one.
  const assets::Texture* mask = nullptr;
  std::uint32_t frame = 0;
  /// For `Treatment::CutOut`.
  float cutoff = 0.5F;
  /// Even if the treatment has no use for it.
  bool keepsAlpha = false;

  // These come before the treatment, in this order.
  const assets::Texture* detail = nullptr;
  Layering layering;
  std::optional<MaskedTint> tint;
};

/// The largest mip that fits into `maxSide`, or else the smallest there is.
std::uint32_t mipFor(const vtf::Header& header, std::uint32_t maxSide);

ImageRecipe textureRecipe(const TextureEdit& edit);

/// Adds that recipe to a library, and samples it as the file's flags say.
level::Texture useTexture(ImageLibrary& library, const TextureEdit& edit);

/// Mid-grey if it cannot be decoded.
Rgba8 meanPixel(const assets::Texture& texture);

/// From a small mip, of the mask's red if there is a mask. Zero if it cannot be decoded.
float meanGlow(const assets::Texture& texture, const assets::Texture* mask);

}  // namespace bsp_to_glb::importers::source
