#pragma once

#include "bsp_to_glb/image/image_library.hpp"
#include "bsp_to_glb/scene/assembly_context.hpp"
#include "bsp_to_glb/scene/scene.hpp"
#include "bsp_to_glb/scene/scene_options.hpp"

namespace bsp_to_glb::scene {

/// The last steps for a scene that has all its nodes and meshes: it sizes and encodes the images,
/// and compacts the geometry if that is asked for. Until now, the scene's textures count the
/// recipes of `images`.
void finishScene(Scene& scene, const ImageLibrary& images, const SceneOptions& options,
                 const AssemblyContext& context);

}  // namespace bsp_to_glb::scene
