#include "bsp_to_glb/output/scene_figures.hpp"

#include "bsp_to_glb/core/json_writer.hpp"

namespace bsp_to_glb::output {

SceneFigures measure(const scene::Scene& scene) {
  SceneFigures figures{.materials = scene.materials.size(), .images = scene.images.size()};
  std::vector<std::size_t> pending = scene.roots.front().nodes;
  bool hasColliders = false;
  while (!pending.empty()) {
    const scene::Node& node = scene.nodes[pending.back()];
    pending.pop_back();
    if (node.role == "collision" || node.role == "volumes") {
      hasColliders = true;
      continue;
    }
    pending.insert(pending.end(), node.children.begin(), node.children.end());
    if (node.light) ++figures.lights;
    if (!node.mesh) continue;
    const std::size_t copies = node.instances ? node.instances->translations.size() : 1;
    if (!node.source.modelPath.empty()) figures.props += copies;
    for (const scene::Primitive& primitive : scene.meshes[*node.mesh].primitives) {
      ++figures.drawCalls;
      figures.triangles += copies * (primitive.geometry->indices.size() / 3);
    }
  }
  // The colliders share one material, and are never drawn.
  if (hasColliders) --figures.materials;
  return figures;
}

std::string_view nameOf(level::Lighting lighting) {
  switch (lighting) {
    case level::Lighting::Baked:
      return "baked";
    case level::Lighting::Lightmap:
      return "lightmap";
    case level::Lighting::Dynamic:
      return "dynamic";
    case level::Lighting::None:
      return "none";
  }
  return {};
}

std::string sceneStatistics(const SceneFigures& figures, const scene::Presentation& presentation) {
  return jsonText([&](JsonWriter& json) {
    json.object([&] {
      json.field("triangles", figures.triangles);
      json.field("drawCalls", figures.drawCalls);
      json.field("props", figures.props);
      json.field("materials", figures.materials);
      json.field("images", figures.images);
      json.field("lights", figures.lights);
      json.field("lighting", nameOf(presentation.lighting));
      json.field("exposure", presentation.exposure);
    });
  });
}

}  // namespace bsp_to_glb::output
