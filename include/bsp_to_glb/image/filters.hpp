#pragma once

#include "bsp_to_glb/core/math.hpp"
#include "bsp_to_glb/image/image.hpp"

// Edits that turn a game's textures into what glTF's materials mean by theirs.
namespace bsp_to_glb {

bool isOpaque(const Image& image);
/// From 0 to 1.
float meanAlpha(const Image& image);

/// Halves the image until neither side is over `maxSide`.
void shrinkToFit(Image& image, std::uint32_t maxSide);

/// Repeats pixels to reach that size.
Image enlarged(const Image& image, const glm::uvec2& size);

/// The share of pixels that pass an alpha test.
float alphaCoverage(const Image& image, float cutoff);
/// Scales alpha to that share. Averaging, as in a mip, would thin out a fence.
void restoreAlphaCoverage(Image& image, float cutoff, float coverage);

/// Source's normal maps have green pointing down, and glTF's up.
void flipGreen(Image& image);
/// From the three basis weights of a self-shadowing bump map to a glTF normal map.
void ssBumpToNormals(Image& image);

/// glTF can only blend. These give the colour and alpha that come nearest to adding the image to
/// what is behind it, and to multiplying that by `gain` times the image.
void additiveToBlended(Image& image, bool weighByAlpha);
void modulateToBlended(Image& image, float gain);

/// A grey ripple pattern from a normal map, for water that reflects nothing.
void normalsToRipples(Image& image);

/// In linear light.
void multiplyColours(Image& image, float gain);
/// Multiplies colour by alpha, in linear light, and makes the image opaque.
void multiplyByAlpha(Image& image);
/// Sets each alpha to `alphaOf` the pixel of `source` at the same place, whatever its size.
void takeAlpha(Image& image, const Image& source, std::uint8_t (*alphaOf)(const Rgba8&));

}  // namespace bsp_to_glb
