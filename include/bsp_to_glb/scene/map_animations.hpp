#pragma once

#include "bsp_to_glb/level/level.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::scene {

/// Adds `ambient`, with all that moves by itself, and then an animation for each thing that waits
/// to be used. The scene has all of its nodes by then, colliders too.
void addMapAnimations(Scene& scene, const level::Level& level, float scale);

}  // namespace bsp_to_glb::scene
