#pragma once

#include <span>
#include <string>

#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/output/gltf/buffer.hpp"
#include "bsp_to_glb/output/gltf/extras.hpp"

namespace bsp_to_glb::output {

struct GltfOptions {
  std::string generator;
  /// Leaves out what glTF does not need: identity matrices, most ranges, the top half of indices.
  bool compact = false;
  /// Whether numbers are rounded, and packed with meshoptimizer. It needs `compact`.
  bool packed = false;
  /// The scene's units for each of the map's, which sets how far positions are rounded.
  float unitScale = 1;
  /// If not empty, the address of each of the scene's images, in place of its own.
  std::span<const std::string> imageUris;
};

void writeGlb(const scene::Scene& scene, const GltfExtras& extras, const GltfOptions& options,
              ThreadPool& pool, const OutputSink::Append& append);

}  // namespace bsp_to_glb::output
