#include <set>

#include "bsp_to_glb/importers/source_bsp/source_map.hpp"
#include "bsp_to_glb/scene/assembler.hpp"
#include "bsp_to_glb/scene/posed_models.hpp"
#include "builders/mdl_builder.hpp"
#include "builders/vtf_builder.hpp"
#include "support/opened_map.hpp"

namespace bsp_to_glb::test {
namespace {

using level::AlphaMode;
using level::Group;

struct LevelRun : OpenedMap {
  using OpenedMap::OpenedMap;

  std::size_t indexOf(std::string_view name) const {
    const auto found = std::find_if(level.nodes.begin(), level.nodes.end(),
                                    [&](const level::Node& each) { return each.name == name; });
    REQUIRE(found != level.nodes.end());
    return found - level.nodes.begin();
  }

  const level::Node& node(std::string_view name) const { return level.nodes[indexOf(name)]; }

  std::size_t surfacesIn(Group group) const {
    return std::count_if(level.surfaces.begin(), level.surfaces.end(),
                         [&](const auto& each) { return level.nodes[each.node].group == group; });
  }

  scene::Scene assembled(const scene::SceneOptions& options = {.exposure = 1,
                                                               .units = scene::Units::Source}) {
    Timings stages;
    return assemble(level, options, {.pool = pool, .warnings = warnings, .timings = stages}).scene;
  }

  const level::Level& level = input->level();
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

level::Material materialOf(const std::string& keys,
                           const std::string& shader = "LightmappedGeneric") {
  MapBuilder map;
  map.addFloor(128);
  addMaterial(map, "test/wall", keys, shader);
  addTexture(map, "test/other");
  return LevelRun(map).level.materials.at(0);
}

}  // namespace

TEST_CASE("a texture's alpha is opacity only where the material says so") {
  CHECK(materialOf("").base.pbr.alphaMode == AlphaMode::Opaque);
  CHECK(materialOf("$translucent 1").base.pbr.alphaMode == AlphaMode::Blend);
  CHECK(materialOf("$alphatest 1 $alphatestreference .7").base.pbr.alphaCutoff == 0.7F);
  CHECK(materialOf("$alphatest 1 $basealphaenvmapmask 1").base.pbr.alphaMode == AlphaMode::Opaque);

  const level::Material glowing = materialOf("$alphatest 1 $selfillum 1");
  CHECK(glowing.base.pbr.alphaMode == AlphaMode::Opaque);
  CHECK(glowing.base.pbr.emissiveTexture.has_value());
  CHECK_FALSE(glowing.glow.value().lit);
}

TEST_CASE("shaders that glTF lacks get stand-ins") {
  const level::Layer additive = materialOf("$additive 1").base;
  CHECK((additive.pbr.alphaMode == AlphaMode::Blend && !additive.lit));
  CHECK_FALSE(materialOf("", "UnlitGeneric").base.lit);
  CHECK(materialOf("", "Refract").base.pbr.baseColour.a < 0.5F);

  const Vec4 water = materialOf("$fogcolor \"{0 0 255}\"", "Water").base.pbr.baseColour;
  CHECK((water.b == 1 && water.r < 0.1F && water.a < 1));
}

TEST_CASE("a brush's tint is linear, and a transform moves the coordinates") {
  MapBuilder map;
  map.addFloor(128);
  addMaterial(map, "test/wall", R"($nocull 1 $color "[1 .5 0]"
      $basetexturetransform "center 0 0 scale 3 1 rotate 0 translate .25 0")");

  const scene::Scene scene = LevelRun(map).assembled();

  CHECK(scene.materials.at(0).pbr.baseColour.g == 0.5F);
  CHECK(scene.materials[0].pbr.doubleSided);
  const std::vector<Vec2>& uvs = scene.meshes.at(0).primitives.at(0).geometry->uvs;
  CHECK(std::count(uvs.begin(), uvs.end(), Vec2(96.25F, 0)) == 1);  // 128 units, 4 texels, times 3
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

TEST_CASE("cubemap patches of one material are one material") {
  MapBuilder map;
  addMaterial(map, "test/wall");
  for (const std::string place : {"0_0_0", "-64_128_8"}) {
    map.addFloor(64, {.material = "maps/x/test/wall_" + place});
    map.pak.add(
        "materials/maps/x/test/wall_" + place + ".vmt",
        "patch { include materials/test/wall.vmt insert { $envmap maps/x/c" + place + " } }");
  }

  const LevelRun run(map);

  REQUIRE(run.level.materials.size() == 1);
  CHECK(run.level.materials[0].name == "test/wall");
}

TEST_CASE("a missing material is its compiled colour, and is reported") {
  MapBuilder map;
  map.addMaterial({.name = "test/wall", .reflectivity = {0.1F, 0.2F, 0.3F}});
  map.addFloor(128);

  const LevelRun run(map);

  CHECK(run.level.materials.at(0).base.pbr.baseColour == Vec4(0.1F, 0.2F, 0.3F, 1));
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

  CHECK_FALSE(run.node("shown").hidden);
  for (const char* name : {"disabled", "clear", "Cover", "spawned_door", "zone"}) {
    CHECK(run.node(name).hidden);
  }
}

TEST_CASE("a light that starts dark is left out of the sum of styles") {
  MapBuilder map;
  const std::size_t floor = map.light(map.addFloor(128), Vec3(0.25F));
  map.light(floor, Vec3(0.125F), {.style = 32});
  map.light(floor, Vec3(0.5F), {.style = 33});
  map.addEntity("light", {{"style", "32"}});
  map.addEntity("light", {{"style", "33"}, {"spawnflags", "1"}});

  CHECK(LevelRun(map).level.lightmaps->atStart(0).at(0, 0).r == Approx(0.375).margin(0.005));
}

TEST_CASE("a level keeps each style of light, unclamped") {
  MapBuilder map;
  map.light(map.light(map.addFloor(128), Vec3(0.25F)), Vec3(6), {.style = 33});
  const LevelRun run(map);
  CHECK(run.level.lightmaps->layout(0).styles == std::vector<std::uint16_t>{0, 33});
  CHECK(run.level.lightmaps->ofStyle(0, 1, 0).at(0, 0).r == Approx(6).margin(0.05));
}

TEST_CASE("a level keeps a material's own parameters, and decodes their textures on demand") {
  MapBuilder map;
  map.addFloor(128);
  addMaterial(map, "test/wall", "$EnvMapTint \"[1 0 0]\" $detail test/other");
  addTexture(map, "test/other");
  const LevelRun run(map);
  const level::Shader& shader = run.level.materials.at(0).shader;
  CHECK(shader.name == "lightmappedgeneric");
  CHECK(shader.parameters.at("$envmaptint") == "[1 0 0]");
  CHECK(shader.texture("$detail").value().pixels().at(0, 0) == Rgba8(200, 100, 50, 0));
  CHECK_FALSE(shader.texture("$bumpmap"));
}

TEST_CASE("a detail texture repeats a finite number of times, whatever the scales") {
  MapBuilder map;
  map.addFloor(128);
  addMaterial(map, "test/wall",
              "$detail test/other $detailblendmode 2 $detailscale 0 "
              "$detailtexturetransform \"scale 1e9 1e9 rotate 0 translate 0 0\" "
              "$basetexturetransform \"scale 1e-35 1e-35 rotate 0 translate 0 0\"");
  addTexture(map, "test/other");
  const LevelRun run(map);
  const std::size_t image = run.level.materials.at(0).base.pbr.baseTexture.value().image;
  // With no repeats it counts by its mean colour, and the base texture stays as it is.
  CHECK(run.level.images[image].name == "materials/test/wall.vtf");
}

TEST_CASE("a node knows its parent, and keeps its angles apart from its origin") {
  MapBuilder map;
  map.addFloor(128);
  map.beginModel("func_door", {{"targetname", "Door"}, {"origin", "1 2 3"}});
  map.addBox({Vec3(0), Vec3(8)});
  map.addEntity("info_target", {{"targetname", "hinge"}, {"parentname", "door"}});
  map.addEntity(
      "prop_dynamic",
      {{"targetname", "knob"}, {"parentname", "hinge"}, {"model", "a.mdl"}, {"angles", "0 90 0"}});
  const LevelRun run(map);
  CHECK(run.node("knob").parent == run.indexOf("Door"));
  CHECK(run.node("knob").placement.angles == Vec3(0, 90, 0));
  CHECK(run.node("Door").placement.origin == Vec3(1, 2, 3));
  CHECK_FALSE(run.node("Door").parent);
}

TEST_CASE("one level gives any number of scenes") {
  MapBuilder map;
  map.light(map.addFloor(256),
            [](const MapLuxel& luxel) { return Vec3(luxel.position.y == 64 ? 0.5F : 0.1F); });
  LevelRun run(map);
  const auto firstPrimitive = [&](const scene::SceneOptions& options) {
    return run.assembled(options).meshes.at(0).primitives.at(0);
  };
  const scene::Primitive baked = firstPrimitive({.exposure = 2});
  CHECK(baked.geometry->positions.size() > 4);
  CHECK(firstPrimitive({.lighting = level::Lighting::None}).geometry->positions.size() == 4);
  CHECK(firstPrimitive({.exposure = 2}).colours == baked.colours);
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

  LevelRun run(map);
  const auto brightest = [&](std::string_view prop) {
    float most = 0;
    const VertexLight light = scene::PosedModels(run.level, std::array{run.indexOf(prop)}, run.pool)
                                  .lightOn(run.node(prop));
    for (const Vec3& value : light.at(0)) most = std::max(most, value.r);
    return most;
  };
  CHECK(brightest("box_0") == Approx(2.125).margin(0.01));
  CHECK(brightest("box_1") == Approx(0.125).margin(0.01));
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
  CHECK(run.node("box_0").group == Group::Skybox);
  CHECK(run.surfacesIn(Group::World) == 6);
  const auto isInSkybox = [&](const level::Surface& surface) {
    return run.level.nodes[surface.node].group == Group::Skybox;
  };
  const geometry::Mesh& ground =
      std::find_if(run.level.surfaces.rbegin(), run.level.surfaces.rend(), isInSkybox)->mesh;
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

  REQUIRE(run.surfacesIn(Group::Details) == 2);
  const level::Surface& grass = run.level.surfaces[1];
  CHECK(grass.mesh.triangles.size() == 6);
  CHECK(grass.mesh.bounds().max.z == 16);
  CHECK(run.level.materials[grass.material].base.pbr.alphaMode == AlphaMode::Mask);
  const geometry::Mesh& rope = run.level.surfaces[2].mesh;
  CHECK(rope.bounds().min.z == Approx(200 - 60 - 1));  // sqrt(3 * 400 * 24 / 8), and its radius
  const geometry::Triangle& first = rope.triangles[0];
  CHECK(glm::dot(Vec3(rope.areaVector(first)), rope.vertices[first[0]].normal) > 0);
}

}  // namespace bsp_to_glb::test
