#pragma once

#include "bsp_to_glb/output/gltf/extras.hpp"
#include "bsp_to_glb/scene/assembler.hpp"

namespace bsp_to_glb::output {

/// The scene preset's extras: what each node was in the map, and the keys that sidecars join on.
class SceneExtras : public GltfExtras {
 public:
  struct Options {
    /// What kind of file the map was.
    std::string_view source;
    std::string_view preset = "scene";
    scene::Presentation presentation;
    /// For runs that write the visibility sidecar.
    bool numberChunks = false;
    /// How many materials the material manifest has, or would have.
    std::size_t listedMaterials = 0;
  };

  explicit SceneExtras(const Options& options) : options_(options) {}

  void asset(JsonWriter& json) const override;
  void node(JsonWriter& json, const scene::Node& node,
            const PrimitiveAccessors& accessors) const override;
  void mesh(JsonWriter& json, const scene::Mesh& mesh) const override;
  void primitive(JsonWriter& json, const scene::Primitive& primitive,
                 std::size_t chunk) const override;
  void material(JsonWriter& json, const scene::Material& material) const override;

 private:
  Options options_;
};

}  // namespace bsp_to_glb::output
