#include "bsp_to_glb/scene/assembler.hpp"
#include "bsp_to_glb/scene/source/compiled_map.hpp"
#include "builders/mdl_builder.hpp"
#include "builders/vtf_builder.hpp"
#include "support/data_run.hpp"

namespace bsp_to_glb::test {
namespace {

using scene::AlphaMode;
using scene::Role;

struct LevelRun : DataRun {
  using DataRun::DataRun;

  const scene::Part& part(std::string_view name) const {
    const auto found = std::find_if(level.parts.begin(), level.parts.end(),
                                    [&](const scene::Part& each) { return each.name == name; });
    REQUIRE(found != level.parts.end());
    return *found;
  }
  std::size_t surfacesIn(Role role) const {
    return std::count_if(level.surfaces.begin(), level.surfaces.end(),
                         [&](const auto& each) { return level.parts[each.part].role == role; });
  }
  scene::Scene assembled() { return assemble(level, options, pool, warnings).scene; }

  scene::SceneOptions options{.exposure = 1, .units = scene::Units::Source};
  scene::source::CompiledMap source{faces, lights, resolver, names.size(), options, pool};
  scene::Level level = buildLevel(source);
};

/// Half of it is opaque and half clear.
void addTexture(MapBuilder& map, const std::string& name) {
  Image image = solidImage(4, 4, {200, 100, 50, 255});
  for (std::size_t i = 0; i < 8; ++i) image.pixels[i].a = 0;
  map.pak.add("materials/" + name + ".vtf", buildVtf(image));
}

void addMaterial(MapBuilder& map, const std::string& name, const std::string& keys = "",
                 const std::string& shader = "LightmappedGeneric") {
  map.pak.add("materials/" + name + ".vmt",
              shader + " { $basetexture " + name + "\n" + keys + " }");
  addTexture(map, name);
}

scene::Look lookOf(const std::string& keys, const std::string& shader = "LightmappedGeneric") {
  MapBuilder map;
  map.addFloor(128);
  addMaterial(map, "test/wall", keys, shader);
  addTexture(map, "test/other");
  return LevelRun(map).level.looks.at(0);
}

}  // namespace

TEST_CASE("a texture's alpha is opacity only where the material says so") {
  CHECK(lookOf("").base.material.alphaMode == AlphaMode::Opaque);
  CHECK(lookOf("$translucent 1").base.material.alphaMode == AlphaMode::Blend);
  CHECK(lookOf("$alphatest 1 $alphatestreference .7").base.material.alphaCutoff == 0.7F);
  CHECK(lookOf("$alphatest 1 $basealphaenvmapmask 1").base.material.alphaMode == AlphaMode::Opaque);

  const scene::Look glowing = lookOf("$alphatest 1 $selfillum 1");
  CHECK(glowing.base.material.alphaMode == AlphaMode::Opaque);
  CHECK(glowing.base.material.emissiveTexture.has_value());
  CHECK_FALSE(glowing.glow.value().lit);
}

TEST_CASE("shaders that glTF lacks get stand-ins") {
  const scene::Paint additive = lookOf("$additive 1").base;
  CHECK((additive.material.alphaMode == AlphaMode::Blend && !additive.lit));
  CHECK_FALSE(lookOf("", "UnlitGeneric").base.lit);
  CHECK(lookOf("", "Refract").base.material.baseColour.a < 0.5F);

  const Vec4 water = lookOf("$fogcolor \"{0 0 255}\"", "Water").base.material.baseColour;
  CHECK((water.b == 1 && water.r < 0.1F && water.a < 1));
}

TEST_CASE("tint is converted from gamma space, and a transform moves the coordinates") {
  MapBuilder map;
  map.addFloor(128);
  addMaterial(map, "test/wall", R"($nocull 1 $color "[1 .5 0]"
      $basetexturetransform "center 0 0 scale 3 1 rotate 0 translate .25 0")");

  const scene::Scene scene = LevelRun(map).assembled();

  CHECK(scene.materials.at(0).baseColour.g == Approx(0.214).margin(0.001));
  CHECK(scene.materials[0].doubleSided);
  const std::vector<Vec2>& uvs = scene.meshes.at(0).primitives.at(0).geometry->uvs;
  CHECK(std::count(uvs.begin(), uvs.end(), Vec2(6.25F, 0)) == 1);  // 128 units, 64 texels, times 3
}

TEST_CASE("terrain's second texture covers only the triangles that show it") {
  MapBuilder map;
  map.displace(map.addFloor(128), {.alphas = std::vector<float>(10, 255)});  // the first two rows
  addMaterial(map, "test/wall", "$basetexture2 test/other", "WorldVertexTransition");
  addTexture(map, "test/other");

  const scene::Scene scene = LevelRun(map).assembled();

  std::map<std::string, std::size_t> triangles;
  for (const scene::Primitive& each : scene.meshes.at(0).primitives) {
    triangles[scene.materials[each.material].name] = each.geometry->indices.size() / 3;
  }
  CHECK(triangles == std::map<std::string, std::size_t>{
                         {"test/wall", 24}, {"test/wall (second)", 8}, {"test/wall (blend)", 8}});
  CHECK(scene.images.size() == 1);  // the two textures have the same pixels
}

TEST_CASE("cubemap patches of one material are one look") {
  MapBuilder map;
  addMaterial(map, "test/wall");
  for (const std::string place : {"0_0_0", "-64_128_8"}) {
    map.addFloor(64, {.material = "maps/x/test/wall_" + place});
    map.pak.add(
        "materials/maps/x/test/wall_" + place + ".vmt",
        "patch { include materials/test/wall.vmt insert { $envmap maps/x/c" + place + " } }");
  }

  const LevelRun run(map);

  REQUIRE(run.level.looks.size() == 1);
  CHECK(run.level.looks[0].base.material.name == "test/wall");
}

TEST_CASE("a missing material is its compiled colour, and is reported") {
  MapBuilder map;
  map.addMaterial({.name = "test/wall", .reflectivity = {0.1F, 0.2F, 0.3F}});
  map.addFloor(128);

  const LevelRun run(map);

  CHECK(run.level.looks.at(0).base.material.baseColour == Vec4(0.1F, 0.2F, 0.3F, 1));
  CHECK(run.level.missing.at(0).path == "materials/test/wall.vmt");
}

TEST_CASE("what the game hides at the start is hidden") {
  MapBuilder map;
  map.addFloor(128);
  map.addEntity("point_template", {{"Template01", "spawned*"}});
  map.addEntity("func_areaportalwindow", {{"target", "cover"}});
  const auto addBrush = [&](const std::string& classname, const MapEntity& keys) {
    map.beginModel(classname, keys);
    map.addBox({Vec3(0), Vec3(8)});
  };
  addBrush("func_brush", {{"targetname", "shown"}});
  addBrush("func_brush", {{"targetname", "disabled"}, {"StartDisabled", "1"}});
  addBrush("func_brush", {{"targetname", "clear"}, {"rendermode", "2"}, {"renderamt", "0"}});
  addBrush("func_brush", {{"targetname", "Cover"}});
  addBrush("func_door", {{"targetname", "spawned_door"}});
  addBrush("func_buyzone", {{"targetname", "zone"}});

  const LevelRun run(map);

  CHECK_FALSE(run.part("shown").hidden);
  for (const char* name : {"disabled", "clear", "Cover", "spawned_door", "zone"}) {
    CHECK(run.part(name).hidden);
  }
}

TEST_CASE("a light that starts dark is left out of the sum of styles") {
  MapBuilder map;
  const std::size_t floor = map.light(map.addFloor(128), Vec3(0.25F));
  map.light(floor, Vec3(0.125F), {.style = 32});
  map.light(floor, Vec3(0.5F), {.style = 33});
  map.addEntity("light", {{"style", "32"}});
  map.addEntity("light", {{"style", "33"}, {"spawnflags", "1"}});

  CHECK(LevelRun(map).level.lightGrids.at(0).at(0, 0).r == Approx(0.375).margin(0.005));
}

TEST_CASE("subdivision goes only where light changes, and neighbours meet at its vertices") {
  MapBuilder map;
  map.light(map.addFloor(256),
            [](const MapLuxel& luxel) { return Vec3(luxel.position.y == 64 ? 0.5F : 0.1F); });
  map.light(map.addFloor(256, {.material = "beside"}, {256, 0, 0}), Vec3(0.1F));
  map.light(map.addFloor(256, {.material = "apart"}, {1024, 0, 0}), Vec3(0.1F));

  const scene::Scene scene = LevelRun(map).assembled();

  const auto alongSeam = [&](std::size_t primitive) {
    std::set<float> places;
    for (const Vec3& p : scene.meshes.at(0).primitives.at(primitive).geometry->positions) {
      if (p.x == 256) places.insert(-p.z);
    }
    return places;
  };
  CHECK(alongSeam(0) == std::set<float>{0, 48, 64, 80, 256});
  CHECK(alongSeam(1) == alongSeam(0));
  CHECK(scene.meshes[0].primitives.at(2).geometry->indices.size() == 6);
}

TEST_CASE("the sun lights a prop under the sky, and not one under a roof") {
  MapBuilder map;
  const std::size_t yard = map.addRoom({{0, 0, 0}, {256, 256, 256}});
  map.faces[yard + 4].texinfo.flags = map.faces[yard + 5].texinfo.flags = kSurfSky;
  map.light(map.addRoom({{512, 0, 0}, {768, 256, 256}}), Vec3(0.1F));
  map.worldLights.push_back({.type = MapLightType::Sun, .intensity = Vec3(2)});
  MdlBuilder().addBox({Vec3(-8), Vec3(8)}).addTo(map.pak);
  for (const float x : {128.0F, 640.0F}) {
    map.staticProps.push_back({.origin = {x, 128, 32}});
    map.ambientSamples.push_back({{x, 128, 64}, {}});
    map.ambientSamples.back().cube.fill(Vec3(0.125F));
  }

  const LevelRun run(map);

  const auto brightest = [&](std::string_view prop) {
    float most = 0;
    const mdl::VertexLight light = run.part(prop).model.value().light();
    for (const Vec3& value : light.at(0)) most = std::max(most, value.r);
    return most;
  };
  CHECK(brightest("static_prop_0") == Approx(2.125).margin(0.01));
  CHECK(brightest("static_prop_1") == Approx(0.125).margin(0.01));
}

TEST_CASE("the 3D skybox is moved and scaled into place, and trimmed inside the map") {
  MapBuilder map;
  map.addRoom({{0, 0, 0}, {512, 512, 256}});
  map.addRoom({{4000, 0, 0}, {4256, 256, 128}}, {.flags = kSurfSky});
  map.cells.back().area = 2;
  map.addFloor(128, {}, {4064, 64, 68});  // 64 units up in the map, and 2,048 wide
  map.addEntity("sky_camera", {{"origin", "4128 128 64"}, {"scale", "16"}});
  map.staticProps.push_back({.origin = {4100, 100, 80}});

  const LevelRun run(map);

  CHECK(run.level.skyboxTransform.point({4129, 128, 66}) == Vec3(16, 0, 32));
  CHECK(run.part("static_prop_0").role == Role::Skybox);
  CHECK(run.surfacesIn(Role::World) == 6);
  const geometry::Mesh& ground = run.level.surfaces.back().mesh;
  double area = 0;
  for (const geometry::Triangle& each : ground.triangles) area += ground.areaVector(each).z / 2;
  CHECK(area == Approx(128 * 128 - 32 * 32));
}

TEST_CASE("ropes sag, and sprites that face the camera become crosses") {
  MapBuilder map;
  map.addFloor(128);
  addMaterial(map, "cable/cable", "", "Cable");
  addMaterial(map, "detail/detailsprites", "$translucent 1", "UnlitGeneric");
  map.addEntity("move_rope",
                {{"origin", "0 0 200"}, {"NextKey", "End"}, {"Slack", "124"}, {"Width", "2"}});
  map.addEntity("keyframe_rope", {{"origin", "400 0 200"}, {"targetname", "end"}});
  map.detailSprites.emplace_back();
  map.detailProps = {{.origin = {8, 8, 0}}, {.origin = {64, 8, 0}, .orientation = 2}};

  const LevelRun run(map);

  REQUIRE(run.surfacesIn(Role::Details) == 2);
  const scene::Surface& grass = run.level.surfaces[1];
  CHECK(grass.mesh.triangles.size() == 6);
  CHECK(grass.mesh.bounds().max.z == 16);
  CHECK(run.level.looks[grass.look].base.material.alphaMode == AlphaMode::Mask);
  const geometry::Mesh& rope = run.level.surfaces[2].mesh;
  CHECK(rope.bounds().min.z == Approx(200 - 60 - 1));  // sqrt(3 * 400 * 24 / 8), and its radius
  const geometry::Triangle& first = rope.triangles[0];
  CHECK(glm::dot(Vec3(rope.areaVector(first)), rope.vertices[first[0]].normal) > 0);
}

}  // namespace bsp_to_glb::test
