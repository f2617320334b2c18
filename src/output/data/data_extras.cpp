#include "bsp_to_glb/output/data/data_extras.hpp"

#include "bsp_to_glb/output/coordinates.hpp"
#include "bsp_to_glb/output/data/model_fields.hpp"

namespace bsp_to_glb::output {
namespace {

using scene::FaceRun;

std::string_view nameOf(importers::source::Triangulation triangulation) {
  switch (triangulation) {
    case importers::source::Triangulation::Fan:
      return "fan";
    case importers::source::Triangulation::Compiled:
      return "compiled";
    case importers::source::Triangulation::Displacement:
      return "displacement";
  }
  return {};
}

void writeTriangleCounts(JsonWriter& json, const scene::Primitive& primitive) {
  const std::size_t kept = primitive.geometry->indices.size() / 3;
  std::size_t dropped = 0;
  for (const FaceRun& run : primitive.faces) dropped += run.zeroAreaTriangles;
  json.field("bspTriangleCount", kept + dropped);
  if (dropped == 0) return;
  json.field("materialIndex", primitive.material);
  json.field("rasterizableTriangleCount", kept);
  json.field("zeroAreaTriangleCount", dropped);
  json.values("bspFaceTriangleCounts", primitive.faces,
              [](const FaceRun& run) { return run.triangles + run.zeroAreaTriangles; });
  json.values("bspFaceRasterizableTriangleCounts", primitive.faces, &FaceRun::triangles);
  json.values("bspFaceZeroAreaTriangleCounts", primitive.faces, &FaceRun::zeroAreaTriangles);
}

}  // namespace

void DataExtras::asset(JsonWriter& json) const {
  json.field("source", "compiled Valve BSP");
  json.field("bspVersion", faces_.map().version());
  json.field("coordinateTransform", kCoordinateTransform);
  props_.write(json.key("props"));
}

void DataExtras::node(JsonWriter& json, const scene::Node& node,
                      const PrimitiveAccessors& accessors) const {
  if (node.source.staticProp) return props_.writeStaticPropFields(json, *node.source.staticProp);
  if (!node.source.bspModel) return props_.writeDynamicPropFields(json, *node.source.entityIndex);

  const bsp::PlacedModel& model = faces_.map().placedModels()[*node.source.bspModel];
  json.field("bspModelIndex", node.source.bspModel);
  writeModelFields(json, model);
  for (const char* key : {"model", "startDisabled", "solid", "rendermode"}) {
    json.field(key, model.value(key));
  }
  json.field("initiallyRendered", model.initiallyRendered);
  if (node.undrawn.empty()) return;
  json.objects("nonRasterizedFaceGroups", node.undrawn, [&](const scene::Primitive& group) {
    writeGroup(json, group);
    accessors.write(json, group);
  });
}

void DataExtras::mesh(JsonWriter& json, const scene::Mesh& mesh) const {
  const bsp::Model& model = faces_.map().placedModels()[*mesh.bspModel].record;
  json.field("bspModelIndex", mesh.bspModel);
  json.field("firstFace", model.firstFace);
  json.field("numFaces", model.faceCount);
}

void DataExtras::primitive(JsonWriter& json, const scene::Primitive& primitive,
                           std::size_t chunk) const {
  writeGroup(json, primitive);
  if (numberChunks_) json.field("visibilityChunkIndex", chunk);
}

void DataExtras::writeGroup(JsonWriter& json, const scene::Primitive& primitive) const {
  const std::vector<FaceRun>& runs = primitive.faces;
  const importers::source::BspFaces::Face& first = faces_[runs.front().face];
  const auto writeEach = [&](std::string_view key, auto member) {
    json.values(key, runs, [&](const FaceRun& run) { return faces_[run.face].*member; });
  };
  json.field("bspModelIndex", first.model);
  json.field("surfaceFlags", first.flags);
  json.values("bspFaceIndices", runs, &FaceRun::face);
  json.values("bspFaceVertexCounts", runs, &FaceRun::vertices);
  writeEach("bspFaceStyles", &bsp::Face::styles);
  writeEach("bspFaceLightOffsets", &bsp::Face::lightOffset);
  writeEach("bspFaceLightmapMins", &bsp::Face::lightmapMins);
  writeEach("bspFaceLightmapSizes", &bsp::Face::lightmapSize);
  json.field("hasLightmap", !primitive.geometry->lightmapUvs.empty());
  json.field("surfaceInitiallyRendered", first.shown());
  json.field("initiallyRendered",
             first.shown() && faces_.map().placedModels()[first.model].initiallyRendered);
  json.field("triangulation", nameOf(first.triangulation));
  writeTriangleCounts(json, primitive);
  if (first.triangulation == importers::source::Triangulation::Displacement)
    writeDisplacements(json, runs);
}

void DataExtras::writeDisplacements(JsonWriter& json, const std::vector<FaceRun>& runs) const {
  const auto info = [&](const FaceRun& run) { return faces_.dispInfo(faces_[run.face]); };
  const auto tags = [&](const FaceRun& run) { return faces_.triangleTags(faces_[run.face]); };
  json.field("geometry", "displacement");
  json.values("bspDispInfoIndices", runs,
              [&](const FaceRun& run) { return faces_[run.face].dispInfo; });
  json.values("bspDisplacementPowers", runs, [&](const FaceRun& run) { return info(run).power; });
  json.values("bspDisplacementContents", runs,
              [&](const FaceRun& run) { return info(run).contents; });
  json.values("bspDisplacementSourceTriangleTags", runs, tags);
  json.values("bspDisplacementTriangleTags", runs, [&](const FaceRun& run) {
    std::vector<std::uint32_t> kept = tags(run);
    std::erase_if(kept, [](std::uint32_t tag) { return (tag & bsp::kDispTagRemoved) != 0; });
    return kept;
  });
}

void DataExtras::material(JsonWriter& json, const scene::Material& material) const {
  const vmt::Metadata* metadata = materials_.materials[*material.sourceIndex].metadata;
  const bool found = metadata != nullptr;
  json.field("sourceMaterial", material.sourceName);
  json.field("sourceMaterialManifestIndex", material.sourceIndex);
  json.field("sourceShaderFamily", found ? std::optional(metadata->family) : std::nullopt);
  json.field("sourceAdditive", found && metadata->features.additive);
  json.field("unsupportedProxies", found ? metadata->proxies : std::vector<std::string>());
  json.field("unsupportedAnimatedMaterial", found && metadata->animated);
}

}  // namespace bsp_to_glb::output
