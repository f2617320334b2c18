#pragma once

#include "bsp_to_glb/output/gltf/document.hpp"
#include "bsp_to_glb/output/job.hpp"

namespace bsp_to_glb::output {

/// Streams the job's scene as a GLB, with the extras of its preset. `imageUris` are as in
/// `GltfOptions`.
void streamGlb(const Job& job, std::span<const std::string> imageUris,
               const OutputSink::Append& append);

}  // namespace bsp_to_glb::output
