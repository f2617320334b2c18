#pragma once

#include "bsp_to_glb/game/reach.hpp"
#include "bsp_to_glb/output/picture/surface_shader.hpp"

namespace bsp_to_glb::output {

/// The view that shows most of a map: one of its own cameras, or one over a floor that players
/// walk on, or else one from outside.
level::Viewpoint chooseBestView(const SurfaceShader& shader, const game::Reach& reach,
                                ThreadPool& pool);

}  // namespace bsp_to_glb::output
