#pragma once

#include "bsp_to_glb/output/gltf/buffer.hpp"
#include "bsp_to_glb/output/gltf/texture_list.hpp"

namespace bsp_to_glb::output {

/// The extension that holds a scene's environment: see docs/schemas/environment.schema.json.
class GltfEnvironment {
 public:
  /// Adds the environment's arrays to `buffer`. It points at those of this object.
  GltfEnvironment(const scene::Environment& environment, int positionGrid, GltfBuffer& buffer);
  GltfEnvironment(const GltfEnvironment&) = delete;
  GltfEnvironment& operator=(const GltfEnvironment&) = delete;

  void write(JsonWriter& json, TextureList& textures, GltfExtensions& extensions) const;

 private:
  void addVisibility(const level::Visibility& visibility, GltfBuffer& buffer);

  const scene::Environment& environment_;
  std::vector<Vec4> planes_;
  std::vector<Vec2> children_;
  Blob packedRows_;
  // Indices of accessors, and of the view of the rows.
  std::size_t lightPlaces_ = 0;
  std::size_t lightShapes_ = 0;
  std::optional<std::size_t> skyCorners_;
  std::size_t treePlanes_ = 0;
  std::size_t treeChildren_ = 0;
  std::size_t rowsView_ = 0;
};

}  // namespace bsp_to_glb::output
