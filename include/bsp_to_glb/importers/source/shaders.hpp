#pragma once

#include "bsp_to_glb/importers/source/materials.hpp"

namespace bsp_to_glb::importers::source {

/// Finds the texture that a parameter names. Null if it names none, or one that is missing.
using TextureFinder = std::function<const assets::Texture*(std::string_view key)>;

bool isBrushShader(const vmt::Parameters& parameters);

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
