#include "bsp_to_glb/output/gltf/scene_extras.hpp"

#include "bsp_to_glb/lighting/exposure.hpp"
#include "bsp_to_glb/output/coordinates.hpp"
#include "bsp_to_glb/output/scene_figures.hpp"
#include "bsp_to_glb/output/sidecars/entities.hpp"

namespace bsp_to_glb::output {

void SceneExtras::asset(JsonWriter& json) const {
  json.field("source", options_.source);
  json.field("preset", options_.preset);
  json.field("coordinateTransform", kCoordinateTransform);
  json.field("unitScale", options_.presentation.scale);
  json.field("lighting", nameOf(options_.presentation.lighting));
  json.field("exposure", options_.presentation.exposure);
  json.field("highlightKnee", lighting::kHighlightKnee);
}

void SceneExtras::node(JsonWriter& json, const scene::Node& node,
                       const PrimitiveAccessors& /*accessors*/) const {
  const level::NodeSource& source = node.source;
  if (!node.role.empty()) json.field("role", node.role);
  if (!node.contents.empty()) json.field("contents", node.contents);
  json.fieldIfSet("standsInFor", node.standsInFor);
  json.fieldIfSet("bspModelIndex", source.bspModel);
  json.fieldIfSet("entityIndex", source.entityIndex);
  json.fieldIfSet("staticPropIndex", source.staticProp);
  if (node.instances && !node.instances->staticProps.empty())
    json.field("staticPropIndices", node.instances->staticProps);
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
  if (options_.numberChunks) json.field("visibilityChunkIndex", chunk);
  if (primitive.faces.empty()) return;
  json.values("bspFaceIndices", primitive.faces, &scene::FaceRun::face);
  json.values("bspFaceTriangleCounts", primitive.faces, &scene::FaceRun::triangles);
}

void SceneExtras::material(JsonWriter& json, const scene::Material& material) const {
  json.field("sourceMaterial", material.sourceName);
  if (material.lightGain != 1) json.field("lightGain", material.lightGain);
  if (material.sourceIndex && *material.sourceIndex < options_.listedMaterials)
    json.field("sourceMaterialManifestIndex", *material.sourceIndex);
}

}  // namespace bsp_to_glb::output
