#pragma once

#include <unordered_map>
#include <vector>

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/output/gltf/buffer.hpp"
#include "bsp_to_glb/output/gltf/extensions.hpp"
#include "bsp_to_glb/output/gltf/precision.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::output {

/// Puts a scene's skins and animations into a buffer, and remembers where.
class GltfAnimations {
 public:
  GltfAnimations(const scene::Scene& scene, const Precision& precision, GltfBuffer& buffer);

  /// The document's `skins` and `animations`, where it has any.
  void write(JsonWriter& json, GltfExtensions& extensions) const;

 private:
  void writeAnimation(JsonWriter& json, const scene::Animation& animation,
                      GltfExtensions& extensions) const;

  const scene::Scene& scene_;
  std::vector<std::size_t> inverseBinds_;
  std::unordered_map<const std::vector<float>*, std::size_t> times_;
  std::unordered_map<const scene::Track*, std::size_t> values_;
};

}  // namespace bsp_to_glb::output
