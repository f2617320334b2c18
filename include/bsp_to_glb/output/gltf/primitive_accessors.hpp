#pragma once

#include <optional>
#include <unordered_map>

#include "bsp_to_glb/output/gltf/buffer.hpp"
#include "bsp_to_glb/output/gltf/precision.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::output {

/// Puts the vertices and indices of a scene's primitives into a buffer, and remembers where.
/// Geometry that primitives share is stored once.
class PrimitiveAccessors {
 public:
  /// With `compact`, indices are 16 bits wide where they fit, and only positions state their range.
  PrimitiveAccessors(const scene::Scene& scene, bool compact, const Precision& precision,
                     GltfBuffer& buffer);

  /// The "attributes" of a primitive of the scene, and its "indices" and "targets" if it has any.
  void write(JsonWriter& json, const scene::Primitive& primitive) const;

 private:
  struct Attribute {
    std::string_view name;
    std::size_t accessor = 0;
  };

  struct StoredGeometry {
    /// Its range in `attributes_`.
    std::size_t firstAttribute = 0;
    std::size_t endAttribute = 0;
    std::optional<std::size_t> indices;
    /// The accessors of the positions and the normals of each morph target.
    std::vector<std::pair<std::size_t, std::size_t>> targets;
  };

  void add(const scene::Primitive& primitive, int positionGrid, GltfBuffer& buffer);
  StoredGeometry add(const scene::Geometry& geometry, int positionGrid, GltfBuffer& buffer);

  bool compact_;
  std::vector<Attribute> attributes_;
  std::unordered_map<const scene::Geometry*, StoredGeometry> geometries_;
  std::unordered_map<const scene::Primitive*, std::size_t> colours_;
};

}  // namespace bsp_to_glb::output
