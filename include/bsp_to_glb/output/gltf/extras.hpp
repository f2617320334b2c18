#pragma once

#include "bsp_to_glb/output/gltf/primitive_accessors.hpp"

namespace bsp_to_glb::output {

/// Writes the fields of each `extras` object. Several threads call it at once.
class GltfExtras {
 public:
  virtual ~GltfExtras() = default;

  virtual void asset(JsonWriter& json) const = 0;
  virtual void node(JsonWriter& json, const scene::Node& node,
                    const PrimitiveAccessors& accessors) const = 0;
  virtual void mesh(JsonWriter& json, const scene::Mesh& mesh) const = 0;
  /// `chunk` counts primitives over all meshes, as the visibility sidecar does.
  virtual void primitive(JsonWriter& json, const scene::Primitive& primitive,
                         std::size_t chunk) const = 0;
  virtual void material(JsonWriter& json, const scene::Material& material) const = 0;
};

}  // namespace bsp_to_glb::output
