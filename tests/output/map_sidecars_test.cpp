#include "bsp_to_glb/convert/conversion.hpp"
#include "bsp_to_glb/output/data/statistics.hpp"
#include "bsp_to_glb/output/sidecars/collision.hpp"
#include "bsp_to_glb/output/sidecars/decals.hpp"
#include "bsp_to_glb/output/sidecars/entities.hpp"
#include "bsp_to_glb/output/sidecars/props.hpp"
#include "bsp_to_glb/output/sidecars/visibility.hpp"
#include "builders/memory_files.hpp"
#include "support/data_run.hpp"

namespace bsp_to_glb::test {
namespace {

std::string entitiesOf(const ReadMap& read) {
  return jsonText(
      [&](JsonWriter& json) { output::writeEntitySidecar(json, read.map.entities(), 20); });
}

std::string collisionOf(const ReadMap& read) {
  return jsonText([&](JsonWriter& json) { output::writeCollisionSidecar(json, read.map); });
}

std::string visibilityOf(const DataRun& run) {
  return jsonText(
      [&](JsonWriter& json) { output::writeVisibilitySidecar(json, run.faces, run.scene); });
}

std::string decalsOf(DataRun& run) {
  return jsonText([&](JsonWriter& json) {
    output::writeDecalSidecar(json, run.decals(), run.names, run.faces, run.mapping);
  });
}

std::map<Path, std::string> filesOf(const MapBuilder& map, const output::OutputPaths& outputs) {
  MemorySource source;
  source.add("map.bsp", Blob(map.file().bytes()));
  const assets::Mounts mounts(source);
  const convert::Request request{.input = "map.bsp", .outputs = outputs};
  MemorySink sink;
  ThreadPool pool(1);
  Timings timings;
  Warnings warnings;
  convert::Conversion(
      request,
      {.mounts = mounts, .sink = sink, .pool = pool, .timings = timings, .warnings = warnings})
      .run();
  return sink.committed();
}

std::string statisticsOf(const DataRun& run) {
  return output::renderStatistics(run.scene, run.faces, run.props, run.materials, {});
}

/// The first cannot see the second.
MapBuilder joinedRooms() {
  MapBuilder map;
  map.addRoom({{0, 0, 0}, {64, 64, 64}}, {.material = "first"});
  map.addRoom({{128, 0, 0}, {192, 64, 64}}, {.material = "second"});
  map.cells[0].hiddenCells = {1};
  return map;
}

}  // namespace

TEST_CASE("the entity sidecar keeps repeated outputs in order, and counts them") {
  MapBuilder map;
  map.addEntity("logic_relay", {{"TargetName", "a"},
                                {"targetname", "b"},
                                {"OnTrigger", "door,Open,,0.5,-1"},
                                {"OnTrigger", "door"}});
  map.entities.push_back({{"model", "*99"}});

  const std::string json = entitiesOf(ReadMap(map));

  CHECK_THAT(json, mentions(R"("index":1,"classname":"logic_relay","targetname":"a",)"));
  CHECK_THAT(json, mentions(R"({"order":3,"outputName":"OnTrigger","status":"parsed",)"
                            R"("target":"door","input":"Open","parameter":"","delay":0.5,)"));
  CHECK_THAT(json, mentions(R"({"order":4,"outputName":"OnTrigger","status":"malformed",)"));
  CHECK_THAT(json, mentions(R"("bspModelIndex":99)"));
  CHECK_THAT(json, mentions(R"("connectionCount":1,"malformedConnectionCount":1,)"
                            R"("entitiesWithoutClassname":1)"));
  CHECK_THAT(json, mentions(R"("outputCounts":{"OnTrigger":2})"));
}

TEST_CASE("entity text that is not UTF-8 keeps its bytes in base64, with a warning") {
  MapBuilder map;
  map.addEntity("game_text", {{"message", "t\xFCr"}, {"\xFC", "1"}});
  ReadMap read(map);

  output::warnOfForeignText(read.map.entities(), read.warnings);

  CHECK_THAT(entitiesOf(read), mentions("\"t\xEF\xBF\xBDr\",\"valueBase64\":\"dPxy\""));
  CHECK_THAT(entitiesOf(read), mentions(R"("keyBase64":"/A==")"));
  CHECK(read.warnings.has("entityTextNotUtf8"));
}

TEST_CASE("the collision sidecar gives each brush to the model whose leaves hold it") {
  MapBuilder map;
  map.addBrush({.bounds = {{0, 0, 0}, {8, 8, 8}}, .contents = 0x10000});
  map.beginModel("func_door", {{"origin", "1 2 3"}});
  map.addBox({{0, 0, 0}, {4, 4, 4}});

  const std::string json = collisionOf(ReadMap(map));

  CHECK_THAT(json, mentions(R"("contents":65536,"playerClip":true,"modelIndices":[0]})"));
  CHECK_THAT(json, mentions(R"({"firstSide":6,"numSides":6,"contents":1,"playerClip":false,)"
                            R"("modelIndices":[1]})"));
  CHECK_THAT(json, mentions(R"("worldModelBrushes":1,"playerClipBrushes":1)"));
  CHECK_THAT(json, mentions(R"("entityOrigin":[1.0,2.0,3.0])"));
  CHECK_THROWS_WITH(collisionOf(ReadMap(map.file().set(lumps::kBrushes, 4, 99))),
                    mentions("brush 0"));
}

TEST_CASE("static prop input is available when its lump exists, even with no bytes") {
  MapFile file = MapBuilder().file();

  file.gameLumps = {{"sprp", 10, {}}};
  CHECK_THAT(collisionOf(ReadMap(file)), mentions(R"("staticPropInputAvailable":true)"));
  file.gameLumps.clear();
  CHECK_THAT(collisionOf(ReadMap(file)), mentions(R"("staticPropInputAvailable":false)"));
}

TEST_CASE("static and dynamic props share their model assets") {
  MapBuilder map;
  map.staticProps.push_back({.model = "models/a.mdl", .solidity = 0, .leaves = {3, 4}});
  for (const char* model : {"models/A.mdl", "models/a.mdl", "*1"}) {
    map.addEntity("prop_dynamic", {{"model", model}, {"renderamt", "128"}});
  }
  const DataRun run(map);

  const std::string json =
      jsonText([&](JsonWriter& out) { output::PropsSidecar(run.map, run.props).write(out); });

  CHECK_THAT(json, mentions(R"("leaves":[3,4],"solid":false)"));
  CHECK_THAT(json, mentions(R"("modelPath":"models/A.mdl","modelAssetIndex":1)"));
  CHECK_THAT(json, mentions(R"("targetname":null,"modelPath":"models/a.mdl","modelAssetIndex":0)"));
  CHECK_THAT(json, mentions(R"("modelPath":"*1","modelAssetIndex":null)"));
  CHECK_THAT(json, mentions(R"("renderAmount":"128")"));
}

TEST_CASE("a chunk of the world is in the clusters of its faces, and a door's is in none") {
  MapBuilder map = joinedRooms();
  map.beginModel("func_door");
  map.addFloor(8);

  const std::string json = visibilityOf(DataRun(map));

  CHECK_THAT(json, mentions(R"("clusterCount":2,"clusterWordCount":1,"pvsWords":[1,3])"));
  CHECK_THAT(json,
             mentions(R"("meshIndex":1,"primitiveIndex":0,"modelIndex":1,"staticPvs":false)"));
  CHECK_THAT(json, mentions(R"("chunkFaceOffsets":[0,6,12,13])"));
  CHECK_THAT(json, mentions(R"("chunkClusterWords":[1,2,0])"));
  CHECK_THAT(json, mentions(R"("coveredClusterCount":2,"dynamicModelIndices":[1])"));
}

TEST_CASE("a map without visibility has no clusters and no static chunk, with a warning") {
  const DataRun run(joinedRooms().file().replace(lumps::kVisibility, {}));

  const std::string json = visibilityOf(run);

  CHECK_THAT(json, mentions(R"("clusterCount":0)"));
  CHECK_THAT(json, !mentions(R"("staticPvs":true)"));
  CHECK(run.warnings.has("noVisibility"));
}

TEST_CASE("a tree that would mislead a viewer is refused") {
  const MapFile sound = joinedRooms().file();
  const std::size_t rootType = 20 * bsp::nodes(ReadMap(sound).map)[0].plane + 16;
  const std::int32_t otherAxis = (ByteView({}, sound.lumps[1].data.bytes()).i32(rootType) + 1) % 3;
  const auto damaged = [&](std::size_t lump, std::size_t at, auto value) {
    return visibilityOf(DataRun(MapFile(sound).set(lump, at, value)));
  };

  CHECK_THROWS_WITH(damaged(lumps::kPlanes, rootType, 6), mentions("node 0: its plane has"));
  CHECK_THROWS_WITH(damaged(lumps::kPlanes, rootType, otherAxis), mentions("another normal"));
  CHECK_THROWS_WITH(damaged(lumps::kLeaves, 4, std::int16_t{2}), mentions("cluster 2 of 2"));
  CHECK_THROWS_WITH(damaged(lumps::kLeaves, 8, std::int16_t{32767}), mentions("above its maxs"));
}

TEST_CASE("the lightmap manifest lists further styles apart") {
  MapBuilder map;
  map.light(map.light(map.addFloor(16), Vec3(1)), Vec3(1), {.style = 32});

  const std::string json = filesOf(map, {{"--lightmap-manifest", "light.json"}}).at("light.json");

  CHECK_THAT(json, mentions(R"("faceIndex":0,"atlasX":0,"atlasY":0,"width":2,"height":2,)"));
  CHECK_THAT(json, mentions(R"("styles":[0],"bumpLight":false,"extraStyles":[{"style":32,)"));
  CHECK_THAT(json, !mentions("uri"));
}

TEST_CASE("atlases are named after the flat one, and addressed from the manifest's folder") {
  const auto written = [](const Path& manifest, const Path& flat) {
    return filesOf(MapBuilder(), {{"--lightmap-manifest", manifest}, {"--lightmap-atlas", flat}});
  };

  CHECK(written("m.json", "out/a.b.png").contains("out/a.b.bump-0.png"));
  CHECK(written("m.json", "out/a").contains("out/a.bump-2.png"));
  CHECK_THAT(written("m.json", "a b.png").at("m.json"), mentions(R"("uri":"a b.png")"));
  CHECK_THAT(written("new/json/m.json", "new/png/a.png").at("new/json/m.json"),
             mentions(R"("uri":"../png/a.bump-1.png")"));
}

TEST_CASE("the decal sidecar reports stored fields and the parent entity") {
  MapBuilder map;
  map.addEntity("infodecal", {{"targetname", "later"}, {"LowPriority", "1"}});
  map.beginModel("func_door");
  map.addOverlay({.faces = {map.addFloor(64)}, .origin = {32, 32, 0}, .order = 3});
  DataRun run(map);

  const std::string json = decalsOf(run);

  CHECK_THAT(json, mentions(R"("records":2,"fragments":1,"vertices":4,"triangles":2)"));
  CHECK_THAT(json, mentions(R"({"enabled":false,"dynamic":true,"lowPriority":true})"));
  CHECK_THAT(json, mentions(R"({"bspModelIndex":1,"bspFaceIndices":[0]},"parentEntityIndex":2)"));
  CHECK_THAT(json, mentions(R"("renderOrder":3)"));
  CHECK_THAT(json, mentions(R"("indices":[0,1,2,0,2,3])"));
}

TEST_CASE("an overlay lump that cannot be read is reported, and fails nothing") {
  MapFile file = MapBuilder().file();
  file.replace(lumps::kOverlays, Bytes(3)).replace(lumps::kWaterOverlays, Bytes(1120));
  file.lumps[lumps::kWaterOverlays].version = 7;
  DataRun run(file);

  CHECK_THAT(decalsOf(run), mentions(R"("malformed":1,"unknown":1})"));
  CHECK_THAT(decalsOf(run), mentions(R"("AAAA","status":"malformed","reason":"record-size)"));
  CHECK_THAT(statisticsOf(run), mentions(R"({"OVERLAYS":0},"status":"malformed")"));
  CHECK_THAT(statisticsOf(run), mentions(R"({"WATEROVERLAYS":7},"status":"unsupportedVersion")"));
}

TEST_CASE("the statistics count hidden and undrawn faces too") {
  MapBuilder map;
  map.light(map.addFloor(64, {.flags = kSurfBumpLight}), Vec3(1));
  map.displace(map.addFloor(64), {.tags = {0x20}});
  map.addPolygon({{0, 0, 0}, {8, 0, 0}, {16, 0, 0}}, {.flags = kSurfNoDraw});
  map.beginModel("trigger_once");
  map.addFloor(64);

  const std::string json = statisticsOf(DataRun(map));

  CHECK_THAT(json, mentions(R"("models":2,"meshes":2,"primitives":3,)"));
  CHECK_THAT(json, mentions(R"("faces":4,"vertices":36,"sourceTriangles":36,)"
                            R"("zeroAreaTriangles":1,"triangles":35,)"));
  CHECK_THAT(json, mentions(R"("lightmappedFaces":1,"bumpedLightmappedFaces":1,)"
                            R"("compiledNormalVertices":11,)"));
  CHECK_THAT(json, mentions(R"("initiallyRenderedFaces":2,)"));
}

TEST_CASE("one group of statistics stands alone, unless it is the pakfile's") {
  CHECK(output::Statistics{.collision = "{}"}.line() == "{}");
  CHECK_THAT((output::Statistics{.render = "1", .entityGraph = "2"}.line()),
             mentions(R"({"render":1,"collision":null,"entityGraph":2,"staticPhysics":null)"));
  CHECK_THAT(output::Statistics{.bspPak = "3"}.line(), mentions(R"("bspPak":3)"));
}

}  // namespace bsp_to_glb::test
