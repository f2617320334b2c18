#include "bsp_to_glb/output/sidecars/collision.hpp"

#include "bsp_to_glb/formats/phy/lump_blocks.hpp"
#include "bsp_to_glb/importers/source_bsp/model_brushes.hpp"
#include "bsp_to_glb/output/data/model_fields.hpp"
#include "bsp_to_glb/output/job.hpp"

namespace bsp_to_glb::output {
namespace {

using bsp::Lump;
using Lists = std::vector<std::vector<std::uint32_t>>;

bool isPlayerClip(const bsp::Brush& brush) {
  return (brush.contents & bsp::kContentsPlayerClip) != 0;
}

void writeBrushes(JsonWriter& json, const bsp::Map& map, const Lists& brushesOfModel) {
  const Table<bsp::TypedPlane> planes = bsp::planes(map);
  const Table<bsp::BrushSide> sides = bsp::brushSides(map);
  const Table<bsp::Brush> brushes = bsp::brushes(map);
  Lists modelsOfBrush(brushes.size());
  for (std::uint32_t model = 0; model < brushesOfModel.size(); ++model) {
    for (const std::uint32_t brush : brushesOfModel[model]) modelsOfBrush[brush].push_back(model);
  }
  json.objects("planes", planes, [&](const bsp::TypedPlane& plane) {
    json.field("normal", plane.normal);
    json.field("distance", plane.distance);
    json.field("planeType", plane.type);
  });
  json.objects("brushSides", sides, [&](const bsp::BrushSide& side, std::size_t index) {
    within("brush side", index, [&] { planes.require(side.plane); });
    json.field("planeIndex", side.plane);
    json.field("texInfo", side.texInfo);
    json.field("displacementInfo", side.dispInfo);
    json.field("bevel", side.bevel);
  });
  json.objects("brushes", brushes, [&](const bsp::Brush& brush, std::size_t index) {
    within("brush", index, [&] { sides.slice(brush.firstSide, brush.sideCount); });
    json.field("firstSide", brush.firstSide);
    json.field("numSides", brush.sideCount);
    json.field("contents", brush.contents);
    json.field("playerClip", isPlayerClip(brush));
    json.field("modelIndices", modelsOfBrush[index]);
  });
}

void writeLeaves(JsonWriter& json, const bsp::Map& map, const importers::source::LeafTree& tree) {
  const Table<std::uint32_t> leafBrushes = bsp::indices(map, Lump::LeafBrushes);
  json.field("leafBrushes", leafBrushes);
  json.objects("leaves", tree.leaves(), [&](const bsp::Leaf& leaf, std::size_t index) {
    within("leaf", index, [&] { leafBrushes.slice(leaf.firstBrush, leaf.brushCount); });
    json.field("contents", leaf.contents);
    json.field("cluster", leaf.cluster);
    json.field("areaAndFlags", leaf.areaAndFlags);
    json.field("firstLeafBrush", leaf.firstBrush);
    json.field("numLeafBrushes", leaf.brushCount);
  });
}

void writeModels(JsonWriter& json, const bsp::Map& map, const Lists& brushesOfModel) {
  json.objects("models", map.placedModels(), [&](const bsp::PlacedModel& model, std::size_t index) {
    json.field("modelIndex", index);
    json.field("headNode", model.record.headNode);
    json.field("firstRenderFace", model.record.firstFace);
    json.field("numRenderFaces", model.record.faceCount);
    json.field("brushIndices", brushesOfModel[index]);
    writeModelFields(json, model);
  });
}

void writeRawPhysics(JsonWriter& json, ByteSpan lump, const phy::LumpBlocks& split) {
  json.field("decodeStatus", "unsupported");
  json.field("rawEncoding", "base64");
  json.key("rawLumpBase64").base64(lump);
  json.objects("blocks", split.blocks, [&](const phy::LumpBlock& block) {
    json.field("modelIndex", block.modelIndex);
    json.field("dataSize", block.dataSize);
    json.field("keyDataSize", block.keyDataSize);
    json.field("solidCount", block.solidCount);
    json.key("collisionDataBase64").base64(block.collisionData);
    json.key("keyDataBase64").base64(block.keyData);
    json.key("rawBlockBase64").base64(block.raw);
  });
  json.field("terminatorPresent", split.terminator.has_value());
  json.key("trailingDataBase64").base64(split.trailingData);
}

void writeStaticProps(JsonWriter& json, const bsp::Map& map) {
  json.field("staticPropInputAvailable", map.staticProps() || map.gameLump("sprp"));
  json.objects("staticProps", map.staticPropList(),
               [&](const bsp::StaticProp& prop, std::size_t index) {
                 json.field("propIndex", index);
                 json.field("modelName", map.staticProps()->dictionary[prop.model]);
                 json.field("solidMode", prop.solidity);
               });
}

void writeStats(JsonWriter& json, const bsp::Map& map, const Lists& brushesOfModel,
                std::size_t physicsModels) {
  std::size_t playerClips = 0;
  for (const bsp::Brush& brush : bsp::brushes(map)) playerClips += isPlayerClip(brush) ? 1 : 0;
  json.object([&] {
    json.field("planes", bsp::planes(map).size());
    json.field("brushes", bsp::brushes(map).size());
    json.field("brushSides", bsp::brushSides(map).size());
    json.field("leafBrushes", bsp::indices(map, Lump::LeafBrushes).size());
    json.field("leaves", bsp::leaves(map).size());
    json.field("models", brushesOfModel.size());
    json.field("worldModelBrushes", brushesOfModel.front().size());
    json.field("playerClipBrushes", playerClips);
    json.field("physicsModels", physicsModels);
  });
}

}  // namespace

std::string writeCollisionSidecar(JsonWriter& json, const bsp::Map& map) {
  const importers::source::LeafTree tree(map);
  const Lists brushesOfModel = importers::source::findModelBrushes(map, tree);
  const ByteSpan physicsLump = map.data(Lump::PhysCollide).bytes();
  const phy::LumpBlocks physics = phy::splitLump(physicsLump);
  std::string stats = jsonText(
      [&](JsonWriter& alone) { writeStats(alone, map, brushesOfModel, physics.blocks.size()); });
  json.object([&] {
    json.field("schema", "bsp-to-glb/collision");
    json.field("version", 1);
    json.field("bspVersion", map.version());
    json.field("coordinateSystem", "Source XYZ");
    json.field("geometrySource", "bspBrushes");
    json.field("renderTriangleSubstitution", false);
    json.key("stats").raw(stats);
    writeBrushes(json, map, brushesOfModel);
    writeLeaves(json, map, tree);
    writeModels(json, map, brushesOfModel);
    json.object("physicsCollision", [&] { writeRawPhysics(json, physicsLump, physics); });
    writeStaticProps(json, map);
  });
  return stats;
}

void writeCollision(const Job& job, const Path& path) {
  job.checkEntityText();
  job.sink().writeJson(path, [&](JsonWriter& json) {
    job.figures().statistics.collision = writeCollisionSidecar(json, job.source().lumps());
  });
}

}  // namespace bsp_to_glb::output
