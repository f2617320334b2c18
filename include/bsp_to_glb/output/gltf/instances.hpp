#pragma once

#include <unordered_map>

#include "bsp_to_glb/output/gltf/buffer.hpp"
#include "bsp_to_glb/output/gltf/precision.hpp"

namespace bsp_to_glb::output {

/// Puts a scene's GPU instances and their light into a buffer, and remembers where. Their places
/// are written as EXT_mesh_gpu_instancing, and their light as docs/web.md describes.
class GltfInstances {
 public:
  GltfInstances(const scene::Scene& scene, const Precision& precision, GltfBuffer& buffer);

  // Each of these writes members of an `extensions` object.
  void writeForNode(JsonWriter& json, const scene::Instances& instances,
                    GltfExtensions& extensions) const;
  /// For a primitive that is `litByInstance`.
  void writeForPrimitive(JsonWriter& json, const scene::Primitive& primitive,
                         GltfExtensions& extensions) const;
  void writeForDocument(JsonWriter& json, GltfExtensions& extensions) const;

  /// Whether there is anything for `writeForDocument`.
  bool hasLight() const { return hasLight_; }

 private:
  struct Accessors {
    std::size_t translations = 0;
    std::size_t rotations = 0;
    std::optional<std::size_t> scales;
    std::optional<std::size_t> meanLight;
    std::size_t ambient = 0;
    std::size_t lights = 0;
  };
  struct StoredColours {
    std::vector<Rgba8> values;
    std::size_t accessor = 0;
  };

  static Accessors add(const scene::Instances& instances, const Precision& precision,
                       GltfBuffer& buffer);

  const scene::Scene& scene_;
  bool hasLight_ = false;
  std::unordered_map<const scene::Instances*, Accessors> accessors_;
  std::unordered_map<const scene::Primitive*, StoredColours> colours_;
};

}  // namespace bsp_to_glb::output
