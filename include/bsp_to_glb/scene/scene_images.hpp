#pragma once

#include <span>

#include "bsp_to_glb/image/image_library.hpp"
#include "bsp_to_glb/scene/assembly_context.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::scene {

/// Fills `scene.images` with the distinct images that its materials use, and renumbers their
/// textures, which until now count the recipes of `library`. `maxSides` has a limit for each
/// recipe. An image that fails is dropped with a warning.
void encodeImages(Scene& scene, const ImageLibrary& library, TextureFormat format,
                  std::span<const std::uint32_t> maxSides, const AssemblyContext& context);

}  // namespace bsp_to_glb::scene
