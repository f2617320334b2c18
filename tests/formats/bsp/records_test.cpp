#include "bsp_to_glb/formats/bsp/records.hpp"

#include "bsp_to_glb/formats/bsp/overlays.hpp"
#include "bsp_to_glb/formats/bsp/visibility.hpp"
#include "builders/map_builder.hpp"
#include "support/catch.hpp"

namespace bsp_to_glb::test {
namespace {

using bsp::BspFile;
using bsp::Lump;

constexpr std::array kVersions{19, 20, 21, 22, 25};

std::vector<Vec3> cornersOf(const BspFile& file, const bsp::Face& face) {
  std::vector<Vec3> corners;
  for (const std::int32_t edge : bsp::surfEdges(file).slice(face.firstEdge, face.edgeCount)) {
    corners.push_back(bsp::vertices(file)[bsp::edges(file)[std::abs(edge)][edge < 0 ? 1 : 0]]);
  }
  return corners;
}

bsp::Leaf leafAt(const BspFile& file, const Vec3& point, std::int32_t child = 0) {
  while (child >= 0) {
    const bsp::Node node = bsp::nodes(file)[child];
    child = node.children[bsp::planes(file)[node.plane].heightOf(point) < 0 ? 1 : 0];
  }
  return bsp::leaves(file)[-1 - child];
}

std::vector<std::uint32_t> listed(const BspFile& file, Lump lump, std::size_t first,
                                  std::size_t count) {
  return bsp::indices(file, lump).slice(first, count).decodeAll();
}

using Indices = std::vector<std::uint32_t>;

}  // namespace

TEST_CASE("a face has the same corners, plane and texture in every version") {
  const std::int32_t version = GENERATE(from_range(kVersions));
  CAPTURE(version);
  MapBuilder map;
  map.addBox({Vec3(-8), Vec3(-4)});
  map.addMaterial({"Brick\\Wall", 256, 128, {0.5F, 0.25F, 0.125F}});
  const std::size_t floor = map.addFloor(64, {"Brick\\Wall", kSurfNoLight, 0.25F}, {0, 0, 16});
  map.faces[floor].normals.assign(4, {0, 0.6F, 0.8F});

  const BspFile file{Blob(map.bytes({.version = version}))};

  const bsp::Face face = bsp::faces(file, Lump::Faces)[floor];
  CHECK(cornersOf(file, face) ==
        std::vector<Vec3>{{0, 0, 16}, {0, 64, 16}, {64, 64, 16}, {64, 0, 16}});
  CHECK(bsp::planes(file)[face.plane].normal == Vec3(0, 0, 1));
  CHECK(bsp::planes(file)[face.plane].distance == 16);
  CHECK(face.dispInfo == -1);
  CHECK(face.lightOffset == -1);
  CHECK(bsp::normals(file)[bsp::indices(file, Lump::NormalIndices)[24]] == Vec3(0, 0.6F, 0.8F));
  const bsp::TexInfo texInfo = bsp::texInfos(file)[face.texInfo];
  CHECK(texInfo.textureAxes[1] == Vec4(0, -4, 0, 0));
  CHECK(texInfo.lightmapAxes[0] == Vec4(0.0625F, 0, 0, 0));
  CHECK(texInfo.flags == bsp::kSurfaceNoLight);
  CHECK(bsp::texDatas(file)[texInfo.texData].size == glm::ivec2(256, 128));
  CHECK(bsp::texDatas(file)[texInfo.texData].reflectivity == Vec3(0.5F, 0.25F, 0.125F));
  CHECK(bsp::materialNames(file) == std::vector<std::string>{"test/wall", "Brick/Wall"});
}

TEST_CASE("the LDR and HDR faces each have their own styles and light") {
  const std::int32_t version = GENERATE(from_range(kVersions));
  CAPTURE(version);
  MapBuilder map;
  const std::size_t floor = map.addFloor(32, {}, {48, 0, 0});
  map.light(floor, Vec3(1));
  map.light(floor, Vec3(4), {.style = 32, .sets = LightSets::Both});

  const BspFile file{Blob(map.bytes({.version = version}))};

  const bsp::Face ldr = bsp::faces(file, Lump::Faces)[0];
  const bsp::Face hdr = bsp::faces(file, Lump::FacesHdr)[0];
  CHECK(ldr.lightmapMins == glm::ivec2(3, -2));
  CHECK(ldr.lightmapSize == glm::ivec2(2, 2));
  CHECK(ldr.styles == std::array<std::uint8_t, 4>{0, 32, 255, 255});
  CHECK(hdr.styles == std::array<std::uint8_t, 4>{32, 255, 255, 255});
  CHECK(file.view(Lump::Lighting).u32(ldr.lightOffset) == 0x00FFFFFF);
  CHECK(file.view(Lump::LightingHdr).u32(hdr.lightOffset) == 0x02FFFFFF);
}

TEST_CASE("primitives are read in each of their three sizes") {
  const std::int32_t version = GENERATE(from_range(kVersions));
  CAPTURE(version);
  // INFRA's five records are as long as eight ordinary ones.
  const std::size_t count = GENERATE(2, 5);
  MapBuilder map;
  map.faces[map.addFloor(64)].primitives.assign(count - 1, {0, {0, 1, 2}});
  map.faces[map.addFloor(32)].primitives = {{1, {3, 0, 2, 1}, {Vec3(0), Vec3(1)}}};

  const BspFile file{Blob(map.bytes({.version = version}))};

  const bsp::Face face = bsp::faces(file, Lump::Faces)[1];
  CHECK(bsp::primitives(file).size() == count);
  CHECK(face.primitiveCount == 1);
  const bsp::Primitive strip = bsp::primitives(file)[face.firstPrimitive];
  CHECK(strip.type == 1);
  CHECK(strip.vertexCount == 2);
  CHECK(listed(file, Lump::PrimitiveIndices, strip.firstIndex, strip.indexCount) ==
        Indices{3, 0, 2, 1});
}

TEST_CASE("the shadow flag is no part of the primitive count") {
  MapBuilder map;
  map.addFloor(64);
  const Bytes narrow = map.file().set(lumps::kFaces, 48, std::uint16_t{0x8002}).bytes();
  const Bytes wide = map.file({.version = 25}).set(lumps::kFaces, 60, 2 << 1 | 1).bytes();

  CHECK(bsp::faces(BspFile(Blob(narrow)), Lump::Faces)[0].primitiveCount == 2);
  CHECK(bsp::faces(BspFile(Blob(wide)), Lump::Faces)[0].primitiveCount == 2);
}

TEST_CASE("a displacement names its face, vertices and tags") {
  const std::int32_t version = GENERATE(from_range(kVersions));
  CAPTURE(version);
  MapBuilder map;
  map.addFloor(16);
  map.displace(map.addFloor(32), {.power = 2});
  map.displace(map.addFloor(64), {3, 2, {{0, 0, -5}}, {128}, {0x20}, 0x8});

  const BspFile file{Blob(map.bytes({.version = version}))};

  const bsp::DispInfo info = bsp::dispInfos(file)[bsp::faces(file, Lump::Faces)[2].dispInfo];
  CHECK(info.face == 2);
  CHECK(info.power == 3);
  CHECK(info.contents == 0x8);
  CHECK(info.startPosition == Vec3(64, 64, 0));
  CHECK(info.firstVertex == 25);
  CHECK(listed(file, Lump::DispTris, info.firstTag, 2) == Indices{0x20, 0});
  const bsp::DispVertex vertex = bsp::dispVertices(file)[info.firstVertex];
  CHECK(vertex.direction * vertex.distance == Vec3(0, 0, -5));
  CHECK(vertex.alpha == 128);
}

TEST_CASE("the tree leads to leaves with their faces and brushes") {
  const std::int32_t version = GENERATE(from_range(kVersions));
  CAPTURE(version);
  MapBuilder map;
  map.addRoom({Vec3(0), Vec3(64)});
  map.addRoom({Vec3(128, 0, 0), Vec3(192, 64, 64)});
  map.cells[1].area = 3;
  map.cells[1].leafFlags = 1;
  map.addBrush({{Vec3(8), Vec3(16)}, bsp::kContentsPlayerClip});
  map.beginModel("func_door");
  map.addBox({Vec3(-4), Vec3(4)});

  const BspFile file{Blob(map.bytes({.version = version}))};

  CHECK(leafAt(file, {96, 32, 32}).contents == bsp::kContentsSolid);
  CHECK(leafAt(file, {96, 32, 32}).cluster == -1);
  const bsp::Leaf east = leafAt(file, {160, 32, 32});
  CHECK(east.cluster == 1);
  CHECK(east.area == 3);
  CHECK(east.bounds.min == Vec3(128, 0, 0));
  CHECK(east.bounds.max == Vec3(192, 64, 64));
  CHECK(listed(file, Lump::LeafFaces, east.firstFace, east.faceCount) ==
        Indices{6, 7, 8, 9, 10, 11});
  const bsp::Model door = bsp::models(file)[1];
  CHECK(door.firstFace == 12);
  CHECK(door.faceCount == 6);
  const bsp::Leaf inDoor = leafAt(file, Vec3(0), door.headNode);
  CHECK(listed(file, Lump::LeafBrushes, inDoor.firstBrush, inDoor.brushCount) == Indices{1});
  const bsp::Brush clip = bsp::brushes(file)[0];
  CHECK(clip.contents == bsp::kContentsPlayerClip);
  CHECK(clip.sideCount == 6);
  CHECK(bsp::planes(file)[bsp::brushSides(file)[clip.firstSide + 5].plane].distance == 16);
}

TEST_CASE("Strata's indices go past 16 bits") {
  constexpr int kFloors = 17'000;  // with four vertices each
  MapBuilder map;
  for (int index = 0; index < kFloors; ++index) map.addFloor(8, {}, {0, 0, index});

  const BspFile file{Blob(map.bytes({.version = 25}))};

  CHECK(cornersOf(file, bsp::faces(file, Lump::Faces)[kFloors - 1]) == map.faces.back().corners);
}

TEST_CASE("a lump of a partial record or of an unknown version is refused by name") {
  MapBuilder map;
  map.addFloor(64);
  MapFile damaged = map.file();
  damaged.lumps[lumps::kPlanes].data.zeros(1);
  damaged.lumps[lumps::kFaces].version = 9;

  const BspFile file{Blob(damaged.bytes())};

  CHECK_THROWS_WITH(bsp::planes(file), mentions("lump 1") && mentions("20-byte records"));
  CHECK_THROWS_WITH(bsp::faces(file, Lump::Faces), mentions("lump 7") && mentions("version 9"));
  CHECK_THROWS_WITH(bsp::vertices(file)[4], mentions("lump 3") && mentions("have 4"));
}

TEST_CASE("visibility rows are unpacked through their runs of zeros") {
  MapBuilder map;
  for (int index = 0; index < 34; ++index) {
    map.cells.push_back({.bounds{Vec3(index, 0, 0), Vec3(index + 1, 1, 1)}});
  }
  for (std::size_t hidden = 2; hidden < 33; ++hidden) map.cells[0].hiddenCells.push_back(hidden);
  const BspFile file{Blob(map.bytes())};

  const bsp::Visibility visibility(file);

  CHECK(visibility.clusterCount() == 34);
  CHECK(visibility.visibleFrom(0) == Indices{0b11, 0b10});
  CHECK(visibility.visibleFrom(1) == Indices{0xFFFFFFFF, 0b11});
}

TEST_CASE("a visibility run may overshoot its row, but may not be empty") {
  const auto rowWithRun = [](std::uint8_t run) {
    MapFile map = MapBuilder().file();
    map.lumps[lumps::kVisibility].data.put(1, 12, 12, std::uint8_t{0}, run);
    return bsp::Visibility(BspFile(Blob(map.bytes()))).visibleFrom(0);
  };

  CHECK(rowWithRun(200) == Indices{0});
  CHECK_THROWS_WITH(rowWithRun(0), mentions("cluster 0"));
}

TEST_CASE("overlays and water overlays are read in every version") {
  const std::int32_t version = GENERATE(from_range(kVersions));
  CAPTURE(version);
  const bool onWater = GENERATE(false, true);
  MapBuilder map;
  map.addOverlay({.onWater = onWater});
  map.addOverlay({.material = "signs/exit",
                  .faces = {map.addFloor(64), map.addFloor(32)},
                  .origin{1, 2, 3},
                  .uAxis{0, 1, 0},
                  .flipV = true,
                  .vRange{0.25F, 0.5F},
                  .order = 3,
                  .onWater = onWater});
  const BspFile file{Blob(map.bytes({.version = version}))};

  const bsp::OverlayLump lump =
      decodeOverlays(file, onWater ? Lump::WaterOverlays : Lump::Overlays);

  REQUIRE(lump.overlays.size() == 2);
  const bsp::Overlay& sign = lump.overlays[1];
  CHECK(bsp::materialNames(file)[bsp::texInfos(file)[sign.texInfo].texData] == "signs/exit");
  CHECK(sign.faces == std::vector{0, 1});
  CHECK(sign.renderOrder == 3);
  CHECK(sign.origin == Vec3(1, 2, 3));
  CHECK(sign.u == Vec3(0, 1, 0));
  CHECK(sign.v == Vec3(1, 0, 0));
  CHECK(sign.vRange == Vec2(0.25F, 0.5F));
  CHECK(sign.corners[1] == Vec2(-16, 16));
}

TEST_CASE("a damaged overlay costs only itself") {
  MapBuilder map;
  map.addOverlay({.origin = Vec3(NAN)});
  map.addOverlay({});

  const bsp::OverlayLump lump = decodeOverlays(BspFile(Blob(map.bytes())), Lump::Overlays);

  CHECK(lump.state == bsp::OverlayLump::State::BadRecords);
  REQUIRE(lump.overlays.size() == 1);
  CHECK(lump.overlays[0].index == 1);
}

}  // namespace bsp_to_glb::test
