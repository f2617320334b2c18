#pragma once

#include "bsp_to_glb/scene/assembler.hpp"

namespace bsp_to_glb::scene {

/// As `assemble`, for the level of a model that is converted on its own: with its skeleton, morph
/// targets, clips and skins, and without a camera. Each node with a model stands at the origin,
/// and its joints rest in the instance's pose.
AssembledScene assembleModel(const level::Level& level, const SceneOptions& options,
                             const AssemblyContext& context);

}  // namespace bsp_to_glb::scene
