#pragma once

#include "bsp_to_glb/scene/level.hpp"

namespace bsp_to_glb::scene {

/// How a scene was lit and scaled, which its GLB records.
struct Presentation {
  Lighting lighting;
  float exposure;
  float scale;
};

struct AssembledScene {
  Scene scene;
  Presentation presentation;
};

/// Lights, merges and arranges a level, and encodes its images.
AssembledScene assemble(Level level, const SceneOptions& options, ThreadPool& pool,
                        Warnings& warnings);

}  // namespace bsp_to_glb::scene
