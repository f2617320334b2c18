#include "bsp_to_glb/output/sidecars/phy_report.hpp"

#include "bsp_to_glb/output/sidecars/physics.hpp"

namespace bsp_to_glb::output {
namespace {

std::string_view encodingOf(const phy::Solid& solid) {
  if (solid.isLegacy) return solid.isDecoded() ? "legacyCompact" : "legacyUnsupported";
  return solid.isDecoded() ? "modernPolygon" : "modernUnsupported";
}

void writeConvex(JsonWriter& json, const phy::Solid& solid, const phy::Convex& convex) {
  json.field("clientData", convex.clientData);
  json.field("vertices", std::span(solid.vertices).subspan(convex.firstVertex, convex.vertexCount));
  json.objects("faces", std::span(solid.faces).subspan(convex.firstFace, convex.faceCount),
               [&](const phy::Face& face) {
                 json.field("indices", face.indices);
                 json.field("materialIndex", face.materialIndex);
                 json.field("isVirtual", face.isVirtual);
               });
}

void writeSolid(JsonWriter& json, const phy::Solid& solid, std::size_t index) {
  json.field("solidIndex", index);
  json.field("byteLength", solid.byteLength);
  json.field("encoding", encodingOf(solid));
  writeSolidStatus(json.key("status"), solid);
  json.field("centerOfMass", solid.centerOfMass);
  json.field("rotationInertia", solid.rotationInertia);
  json.field("upperLimitRadius", solid.upperLimitRadius);
  json.field("maxSurfaceDeviation", solid.maxSurfaceDeviation);
  json.field("dragAxisAreas", solid.dragAxisAreas);
  json.field("axisMapSize", solid.axisMapSize);
  json.objects("convexes", solid.convexes,
               [&](const phy::Convex& convex) { writeConvex(json, solid, convex); });
}

void writeDecoded(JsonWriter& json, const phy::File& file) {
  json.object("header", [&] {
    json.field("headerSize", file.headerSize);
    json.field("id", file.id);
    json.field("solidCount", file.model.solids.size());
    json.field("checksum", file.checksum);
  });
  json.objects("solids", file.model.solids,
               [&](const phy::Solid& solid, std::size_t index) { writeSolid(json, solid, index); });
  writeKeyData(json.key("keyData"), file.model.keyData);
}

void writeBinaryFields(JsonWriter& json, const phy::Model& model, ByteSpan binary) {
  writePhysicsBinaryInfo(json.key("binary"), binary);
  std::size_t shapes = 0;
  json.values("solidShapeIndices", model.solids, [&](const phy::Solid& solid) {
    return solid.isDecoded() ? std::optional(shapes++) : std::nullopt;
  });
  const PhysicsCounts counts = countPhysics({&model, 1});
  json.object("counts", [&] {
    json.field("shapes", counts.shapes);
    json.field("convexes", counts.convexes);
    json.field("vertices", counts.vertices);
    json.field("faces", counts.faces);
  });
}

}  // namespace

void writePhyReport(JsonWriter& json, const phy::File& file, std::optional<ByteSpan> binary) {
  json.object([&] {
    json.field("schema", "bsp-to-glb/phy");
    json.field("schemaVersion", 1);
    json.object("decoded", [&] { writeDecoded(json, file); });
    if (binary) writeBinaryFields(json, file.model, *binary);
  });
}

}  // namespace bsp_to_glb::output
