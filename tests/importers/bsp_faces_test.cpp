#include "bsp_to_glb/importers/source_bsp/face_leaves.hpp"
#include "support/read_map.hpp"

namespace bsp_to_glb::test {
namespace {

using geometry::Triangle;
using importers::source::FaceMesh;
using importers::source::Triangulation;
using Triangles = std::vector<Triangle>;
using List = std::vector<std::uint32_t>;

MapBuilder floorOf64(const MapSurface& surface = {}) {
  MapBuilder map;
  map.addFloor(64, surface);
  return map;
}

MapBuilder terrainOf64(MapDisplacement displacement = {}) {
  MapBuilder map = floorOf64();
  map.displace(0, std::move(displacement));
  return map;
}

template <class Source>
FaceMesh firstFace(const Source& map) {
  return ReadMap(map).faces.triangulate(0);
}

MapBuilder twoRooms() {
  MapBuilder map;
  map.addRoom({{0, 0, 0}, {64, 64, 64}});
  map.addRoom({{128, 0, 0}, {192, 64, 64}});
  return map;
}

}  // namespace

TEST_CASE("a plain face is a counter-clockwise fan of its corners") {
  MapBuilder map;
  map.addMaterial({.name = "brick", .width = 128, .height = 32});
  map.addFloor(64, {.material = "brick"}, {32, 0, 0});

  const FaceMesh mesh = firstFace(map.file({.version = GENERATE(19, 21, 25)}));

  CHECK(mesh.triangles == Triangles{{0, 2, 1}, {0, 3, 2}});
  CHECK(mesh.vertices.at(2).position == Vec3(96, 64, 0));
  CHECK(mesh.vertices[2].normal == Vec3(0, 0, 1));
  CHECK(mesh.vertices[2].uv == Vec2(0.75F, -2));
  CHECK(mesh.vertices[2].luxel == Vec2(4, 0));
}

TEST_CASE("compiled lists and strips replace the fan") {
  MapBuilder map = floorOf64();
  map.faces[0].primitives = {GENERATE(MapPrimitive{0, {0, 1, 3, 1, 3, 2}},  //
                                      MapPrimitive{1, {0, 1, 3, 2}})};
  const ReadMap read(map.file({.version = GENERATE(20, 22, 25)}));

  CHECK(read.faces[0].triangulation == Triangulation::Compiled);
  CHECK(read.faces.triangulate(0).triangles == Triangles{{0, 3, 1}, {1, 3, 2}});
}

TEST_CASE("a damaged primitive is refused with its face") {
  const auto [primitive, cause] = GENERATE(table<MapPrimitive, std::string>({
      {MapPrimitive{0, {0, 1, 4}}, "face 0: a primitive uses corner 4 of 4"},
      {MapPrimitive{0, {0, 1, 2, 3}}, "face 0: a triangle list has 4"},
      {MapPrimitive{2, {0, 1, 2}}, "face 0: it has a primitive of the unknown type 2"},
  }));
  MapBuilder map = floorOf64();
  map.faces[0].primitives = {primitive};

  CHECK_THROWS_WITH(firstFace(map), mentions(cause));
}

TEST_CASE("subdivided water is fanned, with a warning") {
  MapBuilder map = floorOf64();
  map.faces[0].primitives = {{1, {0, 1, 2, 3, 4}, std::vector<Vec3>(5, Vec3(0))}};
  const ReadMap read(map);

  CHECK(read.faces.triangulate(0).triangles.size() == 2);
  CHECK(read.warnings.has("subdividedFaces"));
}

TEST_CASE("a triangle without area is dropped, and its vertices stay") {
  MapBuilder map;
  map.addPolygon({{0, 0, 0}, {0, 32, 0}, {0, 64, 0}, {64, 0, 0}});

  const FaceMesh mesh = firstFace(map);

  CHECK(mesh.vertices.size() == 4);
  CHECK(mesh.triangles == Triangles{{0, 3, 2}});
  CHECK(mesh.zeroAreaTriangles == 1);
}

TEST_CASE("winding follows the compiled normals, and a zero normal becomes the plane's") {
  MapBuilder map = floorOf64();
  map.faces[0].normals = {{0, 0, -1}, {0, 0, -1}, {0, 0, -1}, {0, 0, 0}};

  const FaceMesh mesh = firstFace(map);

  CHECK(mesh.triangles == Triangles{{0, 1, 2}, {0, 2, 3}});
  CHECK(mesh.opposedNormals == 3);
  CHECK(mesh.vertices[3].normal == Vec3(0, 0, 1));
}

TEST_CASE("a material without a size takes its texture's, or 1, with a warning") {
  MapBuilder map = floorOf64();
  map.materials[0].width = 0;
  const ReadMap read(map);
  const importers::source::BspFaces withTexture(read.map, bsp::Lump::Faces,
                                                [](std::size_t) { return glm::uvec2(32, 16); });

  CHECK(read.faces.triangulate(0).vertices[2].uv == Vec2(64, -64));
  CHECK(withTexture.triangulate(0).vertices[2].uv == Vec2(2, -4));
  CHECK(read.warnings.has("noTextureSize"));
}

TEST_CASE("a corner beyond its face's lightmap is brought to the edge") {
  MapBuilder map = floorOf64();
  map.faces[0].lightmapMins.x = 1;
  map.faces[0].lightmapSize.x = 2;

  const FaceMesh mesh = firstFace(map);

  CHECK(mesh.vertices[0].luxel == Vec2(0, 4));
  CHECK(mesh.vertices[2].luxel == Vec2(2, 0));
}

TEST_CASE("a face that two models own is refused") {
  MapBuilder map = floorOf64();
  map.beginModel("func_door");
  map.addFloor(8);
  constexpr std::size_t kFirstFaceOfModel1 = 48 + 40;

  CHECK_THROWS_WITH(ReadMap(map.file().set(lumps::kModels, kFirstFaceOfModel1, 0)),
                    mentions("face 0: models 0 and 1 both own it"));
}

TEST_CASE("a displacement is a grid whose diagonals alternate") {
  const FaceMesh mesh = firstFace(terrainOf64());

  REQUIRE(mesh.vertices.size() == 25);
  REQUIRE(mesh.triangles.size() == 32);
  CHECK(mesh.vertices[1].position == Vec3(16, 0, 0));
  CHECK(mesh.vertices[5].position == Vec3(0, 16, 0));
  CHECK(Triangles(mesh.triangles.begin(), mesh.triangles.begin() + 4) ==
        Triangles{{0, 6, 5}, {0, 1, 6}, {1, 2, 6}, {2, 7, 6}});
  CHECK(mesh.triangles[8] == Triangle{5, 6, 10});
  for (const Triangle& each : mesh.triangles) CHECK(mesh.areaVector(each) == DVec3(0, 0, 256));
  CHECK(firstFace(terrainOf64({.power = 4})).triangles.size() == 512);
}

TEST_CASE("a displacement starts at its start corner, and is textured and lit flat") {
  const FaceMesh mesh = firstFace(
      terrainOf64({.startCorner = 2, .offsets = {Vec3(0), {8, 0, 0}}, .alphas = {0, 255}}));

  CHECK(mesh.vertices[0].position == Vec3(64, 64, 0));
  CHECK(mesh.vertices[1].position == Vec3(56, 64, 0));
  CHECK(mesh.vertices[1].uv == Vec2(0.75F, -1));
  CHECK(mesh.vertices[1].luxel == Vec2(1, 0));
  CHECK(mesh.vertices[1].alpha == 255);
}

TEST_CASE("a tag removes the triangle of its own number") {
  const FaceMesh mesh = firstFace(terrainOf64({.tags = {0x2, 0, 0x22}}));

  CHECK(mesh.triangles.size() == 31);
  CHECK(mesh.triangles[1] == Triangle{0, 1, 6});
  CHECK(mesh.triangles[2] == Triangle{2, 7, 6});
}

TEST_CASE("a displacement that is turned over faces away from its base") {
  MapDisplacement mirrored;
  for (int k = 0; k < 25; ++k) mirrored.offsets.emplace_back(-32 * (k % 5), 0, 0);

  const FaceMesh mesh = firstFace(terrainOf64(mirrored));

  CHECK(mesh.areaVector(mesh.triangles.at(0)).z == -256);
  CHECK(mesh.vertices[12].normal == Vec3(0, 0, -1));
}

TEST_CASE("a displacement's NaN alpha is 0, with a warning") {
  const ReadMap read(terrainOf64({.alphas = {NAN}}));

  CHECK(read.faces.triangulate(0).vertices[0].alpha == 0);
  CHECK(read.warnings.has("displacementAlphaNotANumber"));
}

TEST_CASE("a damaged displacement is refused") {
  MapFile file = terrainOf64().file();
  constexpr std::size_t kDispInfoOfFace = 12;
  constexpr std::size_t kFaceOfDispInfo = 36;

  CHECK_THROWS_WITH(firstFace(terrainOf64({.power = 1})), mentions("power 1"));
  CHECK_THROWS_WITH(firstFace(terrainOf64({.offsets = {Vec3(NAN)}})), mentions("not a number"));
  CHECK_THROWS_WITH(firstFace(MapFile(file).set(lumps::kDispInfo, kFaceOfDispInfo, 5)),
                    mentions("belongs to face 5"));
  CHECK_THROWS_WITH(firstFace(file.set(lumps::kFaces, kDispInfoOfFace, std::int16_t{-1})),
                    mentions("displacement 0: it names face 0"));
}

TEST_CASE("the tree finds a point's leaf and the leaves that a polygon crosses") {
  const ReadMap read(twoRooms());
  const importers::source::LeafTree tree(read.map);
  const auto clusterAt = [&](float x) { return tree.leaves()[tree.leafAt({x, 32, 32})].cluster; };

  CHECK(clusterAt(32) == 0);
  CHECK(clusterAt(96) == -1);
  CHECK(clusterAt(160) == 1);
  const auto pieces = tree.cutIntoLeaves({{{32, 8, 8}}, {{160, 8, 8}}, {{160, 16, 8}}}, {});
  CHECK(pieces.size() == 3);
}

TEST_CASE("a tree with a cycle or a dangling child is refused") {
  const auto withRootChild = [](std::int32_t child) {
    return importers::source::LeafTree(ReadMap(twoRooms().file().set(lumps::kNodes, 4, child)).map);
  };

  CHECK_THROWS_WITH(withRootChild(0), mentions("cycle"));
  CHECK_THROWS_WITH(withRootChild(9999), mentions("node 9999"));
  CHECK_THROWS_WITH(withRootChild(INT32_MIN), mentions("leaf 2147483647"));
}

TEST_CASE("a displacement is in the open leaves that it reaches, or else the nearest") {
  MapBuilder map = twoRooms();
  const std::size_t reaching =
      map.displace(map.addFloor(16, {}, {8, 8, 8}), {.offsets = {{150, 0, 0}}});
  const std::size_t buried = map.displace(map.addFloor(16, {}, {8, 8, -10}));
  const ReadMap read(map);
  const importers::source::LeafTree tree(read.map);
  const auto clustersOf = [&](std::size_t face) {
    const std::vector<List> leaves = findFaceLeaves(read.faces, tree);
    std::set<int> clusters;
    for (const std::uint32_t leaf : leaves[face]) clusters.insert(tree.leaves()[leaf].cluster);
    return clusters;
  };

  CHECK(clustersOf(reaching) == std::set{0, 1});
  CHECK(clustersOf(buried) == std::set{0});
}

}  // namespace bsp_to_glb::test
