#pragma once

#include "bsp_to_glb/output/gltf_writer.hpp"
#include "bsp_to_glb/scene/assembler.hpp"

namespace bsp_to_glb::output {

/// The scene preset's extras: what each node was in the map, and the keys that sidecars join on.
class SceneExtras : public GltfExtras {
 public:
  /// `source` says what kind of file the map was. `numberChunks` is for runs that write the
  /// visibility sidecar.
  SceneExtras(std::string_view source, const scene::Presentation& presentation, bool numberChunks)
      : source_(source), presentation_(presentation), numberChunks_(numberChunks) {}

  void asset(JsonWriter& json) const override;
  void node(JsonWriter& json, const scene::Node& node, const GltfBuffer& buffer) const override;
  void mesh(JsonWriter& json, const scene::Mesh& mesh) const override;
  void primitive(JsonWriter& json, const scene::Primitive& primitive,
                 std::size_t chunk) const override;
  void material(JsonWriter& json, const scene::Material& material) const override;

 private:
  std::string_view source_;
  scene::Presentation presentation_;
  bool numberChunks_;
};

/// What a scene shows at first.
struct SceneFigures {
  std::size_t triangles = 0;
  std::size_t drawCalls = 0;
  std::size_t props = 0;
  std::size_t materials = 0;
  std::size_t images = 0;
  std::size_t lights = 0;
};

SceneFigures measure(const scene::Scene& scene);

std::string_view nameOf(scene::Lighting lighting);

/// The `render` group of a scene GLB's statistics.
std::string sceneStatistics(const SceneFigures& figures, const scene::Presentation& presentation);

}  // namespace bsp_to_glb::output
