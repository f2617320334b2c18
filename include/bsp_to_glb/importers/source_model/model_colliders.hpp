#pragma once

#include "bsp_to_glb/core/skinned_mesh.hpp"
#include "bsp_to_glb/formats/phy/phy.hpp"
#include "bsp_to_glb/level/collider.hpp"

namespace bsp_to_glb::importers::source {

/// One for each convex piece of a .phy file, in the model's space. The solids of a ragdoll stand
/// where `pose` puts their bones.
std::vector<level::Collider> modelColliders(const phy::Model& physics, std::span<const Bone> bones,
                                            const Pose& pose);

}  // namespace bsp_to_glb::importers::source
