#include <tiny_gltf.h>

#include "bsp_to_glb/output/data/data_extras.hpp"
#include "bsp_to_glb/output/gltf/document.hpp"
#include "bsp_to_glb/output/gltf/extensions.hpp"
#include "support/data_run.hpp"

namespace bsp_to_glb::test {
namespace {

std::string glbOf(DataRun& run, bool compact = false) {
  run.scene.materials = output::describeMaterials(run.materials);
  const output::PropsSidecar props(run.map, run.props);
  const output::DataExtras extras(run.faces, run.materials, props, true);
  std::string glb;
  output::writeGlb(run.scene, extras, {.generator = "test", .compact = compact}, run.pool,
                   [&](ByteSpan bytes) { glb += asText(bytes); });
  return glb;
}

std::string glbOf(const MapBuilder& map, bool compact = false) {
  DataRun run(map);
  return glbOf(run, compact);
}

std::string documentOf(const MapBuilder& map) {
  const std::string glb = glbOf(map);
  const ByteView bytes("GLB", asBytes(glb));
  CHECK(bytes.u32(8) == glb.size());
  CHECK(bytes.u32(12) % 4 == 0);
  return glb.substr(20, bytes.u32(12));
}

}  // namespace

TEST_CASE("tinygltf reads a GLB back") {
  const bool compact = GENERATE(false, true);
  MapBuilder map;
  map.addPolygon({{0, 0, 0}, {0, 8, 0}, {8, 0, 0}});
  map.beginModel("func_door", {{"targetname", "a\\b"}, {"origin", "1 2 3"}});
  map.light(map.addFloor(64), Vec3(1));
  const std::string glb = glbOf(map, compact);

  tinygltf::Model model;
  std::string messages;
  tinygltf::TinyGLTF().LoadBinaryFromMemory(&model, &messages, &messages, asBytes(glb).data(),
                                            static_cast<unsigned>(glb.size()));

  REQUIRE(messages.empty());
  const auto dataOf = [&](int accessor) {
    const tinygltf::BufferView& view =
        model.bufferViews.at(model.accessors.at(accessor).bufferView);
    CHECK(view.byteOffset % 4 == 0);
    return ByteView("buffer", model.buffers.at(0).data).slice(view.byteOffset, view.byteLength);
  };
  const tinygltf::Node& door = model.nodes.at(1);
  const tinygltf::Primitive& floor = model.meshes.at(door.mesh).primitives.at(0);
  const int positions = floor.attributes.at("POSITION");
  CHECK(door.name == "model_1_func_door_a\\b");
  CHECK(door.matrix == std::vector<double>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 3, -2, 1});
  CHECK(dataOf(positions).vec3(2 * sizeof(Vec3)) == Vec3(64, 0, -64));
  CHECK(model.accessors[positions].minValues == std::vector<double>{0, 0, -64});
  CHECK(dataOf(floor.attributes.at("TEXCOORD_1")).vec2(0) == Vec2(0.1F, 0.9F));
  CHECK(dataOf(floor.indices).u16(compact ? 2 : 4) == 2);
  CHECK(floor.extras.Get("visibilityChunkIndex").GetNumberAsInt() == 1);
  CHECK(model.materials.at(floor.material).pbrMetallicRoughness.metallicFactor == 0);
}

TEST_CASE("an accessor takes its type from its values, and each view is aligned") {
  const std::vector<std::uint8_t> bytes{3, 1, 2};
  const std::vector<glm::i16vec2> pairs{{-4, 9}, {5, 6}};
  const std::vector<glm::mat4> matrices(2, glm::mat4(1));
  output::GltfBuffer buffer;
  buffer.addAccessor(bytes, {.normalized = true});
  buffer.addView(bytes);
  CHECK(buffer.addAccessor(pairs, {.withRange = true}) == 1);
  buffer.addAccessor(matrices, {});
  ThreadPool pool(1);
  buffer.layOut(pool);

  CHECK(
      jsonText([&](JsonWriter& json) { buffer.writeAccessors(json); }) ==
      R"("accessors":[{"bufferView":0,"count":3,"type":"SCALAR","componentType":5121,"normalized":true},)"
      R"({"bufferView":2,"count":2,"type":"VEC2","componentType":5122,"min":[-4,6],"max":[5,9]},)"
      R"({"bufferView":3,"count":2,"type":"MAT4","componentType":5126}])");
  CHECK(buffer.size() == 4 + 4 + 8 + 128);
}

TEST_CASE("a grid keeps its step until a float has none so fine") {
  CHECK(output::roundToGrid(0.3F, -2) == 0.25F);
  CHECK(output::roundToGrid(-0.4F, -2) == -0.5F);
  CHECK(output::roundToGrid(1'000'000.3F, -2) == 1'000'000.25F);
  CHECK(output::roundToGrid(3e9F, -15) == Approx(3e9F).epsilon(1e-6));
  CHECK(output::roundToGrid(-3e38F, -15) == Approx(-3e38F).epsilon(1e-6));
}

TEST_CASE("an extension is listed once, because it was written") {
  output::GltfExtensions extensions;
  JsonWriter body;
  extensions.write(body, {.name = "B_needed", .required = true}, [] {});
  extensions.write(body, {.name = "A_optional"}, [] {});
  extensions.write(body, {.name = "A_optional"}, [] {});

  CHECK(jsonText([&](JsonWriter& json) { extensions.writeLists(json); }) ==
        R"("extensionsUsed":["A_optional","B_needed"],"extensionsRequired":["B_needed"])");
}

TEST_CASE("a GLB without geometry has no buffer and none of glTF's arrays empty") {
  const std::string json = documentOf(MapBuilder());

  CHECK_THAT(json, mentions(R"("name":"worldspawn")"));
  for (const char* key : {"\"meshes\"", "\"materials\"", "\"accessors\"", "\"buffers\""}) {
    CHECK_THAT(json, !mentions(key));
  }
}

TEST_CASE("a number that has overflowed is refused") {
  MapBuilder map;
  map.addFloor(64);
  DataRun run(map);
  CHECK_NOTHROW(glbOf(run));
  SECTION("in a vertex") {
    scene::Primitive& primitive = run.scene.meshes.at(0).primitives.at(0);
    scene::Geometry geometry = *primitive.geometry;
    geometry.positions.back().z = INFINITY;
    primitive.geometry = std::make_shared<scene::Geometry>(geometry);
  }
  SECTION("in a node") {
    run.scene.nodes.at(0).transform.origin.x = NAN;
  }
  CHECK_THROWS_WITH(glbOf(run), mentions("too large"));
}

TEST_CASE("a primitive is shown only if both its surface and its entity are") {
  const auto [flags, classname, shown] = GENERATE(table<std::uint32_t, std::string, std::string>({
      {0, "func_wall", R"(true,"initiallyRendered":true)"},
      {0, "trigger_once", R"(true,"initiallyRendered":false)"},
      {kSurfSky, "func_wall", R"(false,"initiallyRendered":false)"},
  }));
  MapBuilder map;
  map.beginModel(classname);
  map.addFloor(64, {.flags = flags});

  CHECK_THAT(documentOf(map), mentions(R"("surfaceInitiallyRendered":)" + shown));
}

TEST_CASE("a primitive's extras account for the triangles that were left out") {
  MapBuilder map;
  map.addPolygon({{0, 0, 0}, {0, 32, 0}, {0, 64, 0}, {64, 0, 0}});
  map.addPolygon({{0, 0, 0}, {8, 0, 0}, {16, 0, 0}}, {.material = "sliver"});
  map.displace(map.addFloor(64), {.tags = {2, 0x20, 4}});

  const std::string json = documentOf(map);

  CHECK_THAT(json,
             mentions(R"("bspFaceTriangleCounts":[2],"bspFaceRasterizableTriangleCounts":[1])"));
  CHECK_THAT(json, mentions(R"("nonRasterizedFaceGroups":[{"bspModelIndex":0,"surfaceFlags":0,)"
                            R"("bspFaceIndices":[1])"));
  CHECK_THAT(json, mentions(R"("bspDisplacementSourceTriangleTags":[[2,32,4,0,)"));
  CHECK_THAT(json, mentions(R"("bspDisplacementTriangleTags":[[2,4,0,)"));
}

}  // namespace bsp_to_glb::test
