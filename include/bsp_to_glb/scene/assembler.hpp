#pragma once

#include "bsp_to_glb/level/level.hpp"
#include "bsp_to_glb/scene/assembly_context.hpp"
#include "bsp_to_glb/scene/scene.hpp"
#include "bsp_to_glb/scene/scene_options.hpp"

namespace bsp_to_glb::scene {

struct AssembledScene {
  Scene scene;
  Presentation presentation;
};

/// Poses, lights, merges and arranges a level, and encodes its images.
AssembledScene assemble(const level::Level& level, const SceneOptions& options,
                        const AssemblyContext& context);

}  // namespace bsp_to_glb::scene
