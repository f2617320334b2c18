#pragma once

#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/output/gltf_buffer.hpp"

namespace bsp_to_glb::output {

/// Writes the fields of each `extras` object. Several threads call it at once.
class GltfExtras {
 public:
  virtual ~GltfExtras() = default;
  virtual void asset(JsonWriter& json) const = 0;
  virtual void node(JsonWriter& json, const scene::Node& node, const GltfBuffer& buffer) const = 0;
  virtual void mesh(JsonWriter& json, const scene::Mesh& mesh) const = 0;
  /// `chunk` counts primitives over all meshes, as the visibility sidecar does.
  virtual void primitive(JsonWriter& json, const scene::Primitive& primitive,
                         std::size_t chunk) const = 0;
  virtual void material(JsonWriter& json, const scene::Material& material) const = 0;
};

struct GltfOptions {
  std::string generator;
  /// Leaves out what glTF does not need: identity matrices, most ranges, the top half of indices.
  bool compact = false;
};

void writeGlb(const scene::Scene& scene, const GltfExtras& extras, const GltfOptions& options,
              ThreadPool& pool, const StagedFiles::Append& append);

}  // namespace bsp_to_glb::output
