#pragma once

#include <vector>

#include "bsp_to_glb/core/output_sink.hpp"
#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::output {

/// Makes the scene refer to its images in `folder`, which lies beside `glb` or a folder above it,
/// and names them by their content. Writes those that the folder lacks, and returns the paths of
/// all.
std::vector<Path> shareTextures(scene::Scene& scene, const Path& glb, const Path& folder,
                                const FileSource& files, OutputSink& sink, ThreadPool& pool);

}  // namespace bsp_to_glb::output
