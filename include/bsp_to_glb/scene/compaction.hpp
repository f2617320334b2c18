#pragma once

#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::scene {

/// Makes the geometry smaller without changing what is drawn. The primitives of a mesh that have
/// one material are joined, attributes that nothing reads are dropped, and equal vertices become
/// one. Nodes and meshes stay as they are, and so does the order of the triangles of a face or of
/// a blended material.
void compactGeometry(Scene& scene, ThreadPool& pool);

}  // namespace bsp_to_glb::scene
