#pragma once

#include <vector>

#include "bsp_to_glb/level/level.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::scene {

/// Gives joints and a skin to the node of each prop that plays a clip. Returns one period of each
/// distinct clip, which moves the joints of all props that play it.
std::vector<Animation> addSkinsOfProps(Scene& scene, const level::Level& level, float scale);

}  // namespace bsp_to_glb::scene
