#pragma once

#include <span>

#include "bsp_to_glb/core/skinned_mesh.hpp"

namespace bsp_to_glb::geometry {

/// For each bone, from its own space to the model's, in `pose`.
std::vector<Transform> boneTransforms(std::span<const Bone> bones, const Pose& pose);

/// For each bone, what carries a stored vertex to its place in `pose`.
std::vector<Transform> skinningTransforms(std::span<const Bone> bones, const Pose& pose);

/// A rigid copy of `mesh`, with each vertex moved by the weighted sum of its bones' transforms
/// (linear blend skinning). Without transforms, the vertices stay where they are stored.
SkinnedMesh posedMesh(const SkinnedMesh& mesh, std::span<const Transform> transforms);

}  // namespace bsp_to_glb::geometry
