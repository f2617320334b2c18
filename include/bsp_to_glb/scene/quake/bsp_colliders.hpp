#pragma once

#include "bsp_to_glb/formats/quake/bsp.hpp"
#include "bsp_to_glb/scene/colliders.hpp"

namespace bsp_to_glb::scene {

/// The brushes of a Quake II map that stop players, clip brushes among them.
std::vector<Collider> findQuake2Colliders(const quake::Bsp& bsp);

}  // namespace bsp_to_glb::scene
