#pragma once

#include "bsp_to_glb/importers/source/materials.hpp"

namespace bsp_to_glb::importers::source {

/// Finds the texture that a parameter names. Null if it names none, or one that is missing.
using TextureFinder = std::function<const assets::Texture*(std::string_view key)>;

/// The `$fogcolor` of water that states none.
constexpr Vec3 kDefaultWaterFog(0.1F, 0.2F, 0.22F);

bool isBrushShader(const vmt::Parameters& parameters);
/// Whether it multiplies what is behind it, and whether it doubles the product.
bool isModulating(const vmt::Parameters& parameters);
bool modulatesTwice(const vmt::Parameters& parameters);
/// Whether `$color2` and the colour of its entity apply.
bool takesEntityTint(const vmt::Parameters& parameters);

/// The frame of `texture` that the parameter `key` names, or the first if it has no such frame.
std::uint32_t statedFrame(const vmt::Parameters& parameters, std::string_view key,
                          const assets::Texture& texture);

/// A colour parameter as linear light. The shaders of brushes take it as it is written, and those
/// of models decode it.
Vec3 decodeTint(const vmt::Parameters& parameters, const Vec3& written);

/// The nearest that glTF comes to a Source shader. `parameters` is null for a missing material.
/// Nothing if it is not to be drawn.
std::optional<level::Material> translateShader(const vmt::Parameters* parameters,
                                               const MaterialRequest& request,
                                               const TextureFinder& findTexture,
                                               ImageLibrary& images);

}  // namespace bsp_to_glb::importers::source
