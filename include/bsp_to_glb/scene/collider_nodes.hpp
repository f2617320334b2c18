#pragma once

#include <span>

#include "bsp_to_glb/level/collider.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::scene {

/// Adds a top-level node with an invisible mesh for each collider. Their names end in
/// `-convcolonly` or `-colonly`, which Godot's importer turns into static bodies. Those that
/// players pass through, such as triggers and water, go under a second node, without such names.
void addColliders(Scene& scene, std::span<const level::Collider> colliders, float scale);

}  // namespace bsp_to_glb::scene
