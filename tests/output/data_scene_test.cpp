#include "builders/vtf_builder.hpp"
#include "support/data_run.hpp"

namespace bsp_to_glb::test {
namespace {

using Names = std::vector<std::string>;
using Groups = std::set<std::vector<std::uint32_t>>;

Groups groupsOf(const scene::Mesh& mesh) {
  Groups groups;
  for (const scene::Primitive& primitive : mesh.primitives) {
    std::vector<std::uint32_t> faces;
    for (const scene::FaceRun& run : primitive.faces) faces.push_back(run.face);
    groups.insert(faces);
  }
  return groups;
}

void addVmt(MapBuilder& map, const std::string& name, const std::string& parameters = "") {
  map.pak.add("materials/" + name + ".vmt", "LightmappedGeneric { " + parameters + " }");
}

/// A floor of 64 with an infodecal, whose texture is 32 by 16 at a scale of 0.3.
MapBuilder floorWithDecal(const MapSurface& surface = {}, const std::string& origin = "32 32 0",
                          const std::string& texture = "decals/mark") {
  MapBuilder map;
  map.addFloor(64, surface);
  map.addEntity("infodecal", {{"origin", origin}, {"texture", texture}});
  addVmt(map, "test/wall");
  addVmt(map, "test/fence", "$alphatest 1");
  addVmt(map, "test/clean", "$nodecal 1");
  addVmt(map, "decals/mark", "$basetexture decals/mark $decalscale 0.3");
  map.pak.add("materials/decals/mark.vtf", buildVtf(solidImage(32, 16, Rgba8(255))));
  return map;
}

std::string reasonOf(const MapBuilder& map) {
  return std::string(DataRun(map).decals().at(0).outcome.reason);
}

}  // namespace

TEST_CASE("faces share a primitive when material, light, flags and triangulation agree") {
  MapBuilder map;
  map.addFloor(64);
  map.addFloor(64, {.material = "other"});
  map.light(map.addFloor(64), Vec3(1));
  map.addFloor(64, {.flags = kSurfNoDraw});
  map.displace(map.addFloor(64));
  map.addFloor(32, {.texelSize = 2});
  map.beginModel("func_door");
  map.addFloor(64);
  const DataRun run(map);

  REQUIRE(run.scene.meshes.size() == 2);
  CHECK(groupsOf(run.scene.meshes[0]) == Groups{{0, 5}, {1}, {2}, {3}, {4}});
  CHECK(groupsOf(run.scene.meshes[1]) == Groups{{6}});
}

TEST_CASE("each face has its own run of vertices, in glTF's axes") {
  MapBuilder map;
  map.addFloor(64);
  map.addFloor(64, {}, {64, 0, 8});
  const DataRun run(map);

  const scene::Geometry& geometry = *run.scene.meshes.at(0).primitives.at(0).geometry;

  CHECK(geometry.indices == std::vector<std::uint32_t>{0, 2, 1, 0, 3, 2, 4, 6, 5, 4, 7, 6});
  CHECK(geometry.positions.at(6) == Vec3(128, 8, -64));
  CHECK(geometry.normals.at(6) == Vec3(0, 1, 0));
  CHECK(geometry.lightmapUvs.empty());
}

TEST_CASE("nodes are models, then static props, then dynamic props") {
  MapBuilder map;
  map.addEntity("Prop_Dynamic_Override", {{"targetname", "fan"}, {"origin", "1 2"}});
  map.staticProps.push_back({.origin = {4, 5, 6}, .scale = Vec3(2)});
  map.propLayout = MapPropLayout::V11Size80;
  map.beginModel("func_door", {{"targetname", "gate"}, {"origin", "1 2 3"}, {"angles", "0 90 0"}});
  const DataRun run(map.file({.version = 21}));

  Names names;
  for (const scene::Node& node : run.scene.nodes) names.push_back(node.name);

  REQUIRE(names ==
          Names{"worldspawn", "model_1_func_door_gate", "static_prop_0", "dynamic_prop_1_fan"});
  CHECK(run.scene.nodes[1].transform.point({1, 0, 0}) == Vec3(1, 3, -3));
  CHECK(run.scene.nodes[2].transform.point({1, 0, 0}) == Vec3(6, 6, -5));
  CHECK(run.scene.nodes[3].transform == Transform());
  CHECK(run.scene.roots.at(0).nodes.size() == 4);
}

TEST_CASE("a model without a triangle keeps its node and has no mesh") {
  MapBuilder map;
  map.beginModel("func_wall");
  map.addPolygon({{0, 0, 0}, {8, 0, 0}, {16, 0, 0}});
  map.beginModel("func_wall");
  map.addFloor(64);
  const DataRun run(map);

  CHECK_FALSE(run.scene.nodes.at(0).mesh);
  CHECK_FALSE(run.scene.nodes.at(1).mesh);
  CHECK(run.scene.nodes[1].undrawn.at(0).geometry->positions.size() == 3);
  CHECK(run.scene.nodes.at(2).mesh == 0U);
}

TEST_CASE("a material's sides and transparency come from its VMT") {
  MapBuilder map;
  for (const char* name : {"Absent\\Wall", "fence", "glow"}) map.addMaterial({.name = name});
  addVmt(map, "fence", "$alphatest 1 $alphatestreference 0.25 $nocull 1");
  addVmt(map, "glow", "$additive 1 $alphatest 1");

  const auto materials = output::describeMaterials(DataRun(map).materials);

  CHECK(materials.at(0).name == "Absent/Wall");
  CHECK(materials[0].pbr.alphaMode == level::AlphaMode::Opaque);
  CHECK(materials.at(1).pbr.alphaMode == level::AlphaMode::Mask);
  CHECK(materials[1].pbr.alphaCutoff == 0.25F);
  CHECK(materials[1].pbr.doubleSided);
  CHECK(materials.at(2).pbr.alphaMode == level::AlphaMode::Blend);
}

TEST_CASE("each decal material is appended once, whatever its spelling") {
  MapBuilder map;
  map.addFloor(64);
  for (const char* texture : {" Decals\\Mark ", "decals/mark", "TEST/WALL", ""}) {
    map.addEntity("infodecal", {{"texture", texture}});
  }

  CHECK(DataRun(map).names == Names{"test/wall", "Decals/Mark"});
}

TEST_CASE("an infodecal's size is its texture's times $decalscale, truncated") {
  DataRun run(floorWithDecal());

  const importers::source::DecalRecord record = run.decals().at(0);

  CHECK(record.outcome.status == importers::source::DecalRecord::Status::Handled);
  CHECK(record.targetFaces == std::vector{0});
  CHECK(areaVector(record.fragments.at(0).polygon).z / 2 == Approx(9 * 4));
}

TEST_CASE("an infodecal that is not placed says why") {
  const std::string refused = "target-surface-does-not-accept-decals";

  CHECK(reasonOf(floorWithDecal({}, "32 32")) == "entity-fields-malformed");
  CHECK(reasonOf(floorWithDecal({}, "32 32 0", "absent")) == "material-unresolved");
  CHECK(reasonOf(floorWithDecal({}, "32 32 0", "test/wall")) == "material-dimensions-unavailable");
  CHECK(reasonOf(floorWithDecal({}, "32 32 64")) == "target-face-unresolved");
  CHECK(reasonOf(floorWithDecal({.material = "test/fence"})) == refused);
  CHECK(reasonOf(floorWithDecal({.material = "test/clean"})) == refused);
  CHECK(reasonOf(floorWithDecal({.flags = kSurfNoDraw})) == refused);
  CHECK(reasonOf(floorWithDecal({.flags = bsp::kSurfaceNoDecals})) == refused);
}

TEST_CASE("a face without a VMT takes decals only if the caller allows it") {
  DataRun run(floorWithDecal({.material = "absent"}));

  CHECK(run.decals().at(0).outcome.reason == "target-material-eligibility-unresolved");
  CHECK(run.decals()[0].fragments.empty());
  CHECK(run.decals(importers::source::UnknownSurfaces::Accept)[0].fragments.size() == 1);
}

TEST_CASE("an overlay has fragments even when its material is absent") {
  MapBuilder map;
  map.addFloor(64);
  addVmt(map, "test/overlay");
  map.addOverlay({.faces = {0}, .onWater = true});
  map.addOverlay({.material = "absent", .faces = {0}});
  map.addOverlay({.faces = {0}, .origin = {500, 0, 0}});
  map.addOverlay({.faces = {0, 9}});
  DataRun run(map);

  Names outcomes;
  for (const importers::source::DecalRecord& record : run.decals()) {
    outcomes.push_back(fmt::format("{} {}", record.outcome.reason, record.fragments.size()));
  }

  CHECK(outcomes == Names{"material-unresolved 1", "compiled-fragments-unavailable 0",
                          "target-face-malformed 0", "clipped-to-compiled-faces 1"});
}

}  // namespace bsp_to_glb::test
