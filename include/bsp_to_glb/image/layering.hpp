#pragma once

#include "bsp_to_glb/image/image.hpp"

namespace bsp_to_glb {

/// How a second texture joins a first. Up to `GreyTwice`, the values are those of Source's
/// `$detailblendmode`, and the formulas those of common_ps_fxc.h in its SDK.
enum class LayerMode : std::uint8_t {
  MultiplyTwice = 0,
  Add = 1,
  Over = 2,
  Fade = 3,
  Under = 4,
  Glow = 5,
  GlowAboveThreshold = 6,
  MultiplyTwiceByPattern = 7,
  Multiply = 8,
  MaskAlpha = 9,
  BumpOnly = 10,
  GreyTwice = 11,
  /// WorldTwoTextureBlend's other mode: the first texture shades the second through its alpha.
  ShadeThroughAlpha = 12,
};

struct Layering {
  LayerMode mode = LayerMode::MultiplyTwice;
  /// How often the second texture repeats across the first.
  Vec2 repeats{1};
  float strength = 1;
  Vec3 tint{1};  // linear
};

/// What one stored pixel of the second texture makes of a linear colour and its alpha.
Vec4 layerOnto(const Vec4& base, const Rgba8& second, const Layering& layering);
void layerOnto(Image& image, const Image& second, const Layering& layering);

/// Multiplies by the linear `tint` where the mask's alpha is set. `replacing` runs from 0, which
/// keeps the texture under the tint, to 1, which paints over it.
void tintThroughAlpha(Image& image, const Image& mask, const Vec3& tint, float replacing);

}  // namespace bsp_to_glb
