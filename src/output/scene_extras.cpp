#include "bsp_to_glb/output/scene_extras.hpp"

#include "bsp_to_glb/lighting/exposure.hpp"
#include "bsp_to_glb/output/entity_sidecar.hpp"

namespace bsp_to_glb::output {

void SceneExtras::asset(JsonWriter& json) const {
  json.field("source", source_);
  json.field("preset", "scene");
  json.field("coordinateTransform", "Source XYZ to glTF X,Z,-Y");
  json.field("unitScale", presentation_.scale);
  json.field("lighting", nameOf(presentation_.lighting));
  json.field("exposure", presentation_.exposure);
  json.field("highlightKnee", lighting::kHighlightKnee);
}

void SceneExtras::node(JsonWriter& json, const scene::Node& node,
                       const GltfBuffer& /*buffer*/) const {
  const scene::NodeSource& source = node.source;
  if (!source.role.empty()) json.field("role", source.role);
  json.fieldIfSet("bspModelIndex", source.bspModel);
  json.fieldIfSet("entityIndex", source.entityIndex);
  json.fieldIfSet("staticPropIndex", source.staticProp);
  if (!source.modelPath.empty()) json.field("modelPath", source.modelPath);
  if (source.entity == nullptr) return;
  json.field("classname", source.entity->classname());
  json.fieldIfSet("targetname", source.entity->first("targetname"));
  writeKeyValues(json, "keyValues", *source.entity);
}

void SceneExtras::mesh(JsonWriter& json, const scene::Mesh& mesh) const {
  json.fieldIfSet("bspModelIndex", mesh.bspModel);
}

void SceneExtras::primitive(JsonWriter& json, const scene::Primitive& primitive,
                            std::size_t chunk) const {
  if (numberChunks_) json.field("visibilityChunkIndex", chunk);
  if (primitive.faces.empty()) return;
  json.values("bspFaceIndices", primitive.faces, &scene::FaceRun::face);
  json.values("bspFaceTriangleCounts", primitive.faces, &scene::FaceRun::triangles);
}

void SceneExtras::material(JsonWriter& json, const scene::Material& material) const {
  json.field("sourceMaterial", material.sourceName);
  json.fieldIfSet("sourceMaterialManifestIndex", material.manifestIndex);
}

SceneFigures measure(const scene::Scene& scene) {
  SceneFigures figures{.materials = scene.materials.size(), .images = scene.images.size()};
  std::vector<std::size_t> pending = scene.layers.front().nodes;
  while (!pending.empty()) {
    const scene::Node& node = scene.nodes[pending.back()];
    pending.pop_back();
    pending.insert(pending.end(), node.children.begin(), node.children.end());
    if (node.light) ++figures.lights;
    if (!node.mesh) continue;
    if (!node.source.modelPath.empty()) ++figures.props;
    for (const scene::Primitive& primitive : scene.meshes[*node.mesh].primitives) {
      ++figures.drawCalls;
      figures.triangles += primitive.geometry->indices.size() / 3;
    }
  }
  return figures;
}

std::string_view nameOf(scene::Lighting lighting) {
  constexpr std::array<std::string_view, 4> kNames{"baked", "lightmap", "dynamic", "none"};
  return kNames[static_cast<std::size_t>(lighting)];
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
