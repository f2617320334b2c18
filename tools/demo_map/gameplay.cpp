#include <fmt/core.h>

#include "builders/phy_builder.hpp"
#include "level.hpp"
#include "masonry.hpp"

namespace bsp_to_glb::demo {

namespace {

/// A button on the house rings the bell, and lowers the gate between the terrace and the lift.
void addGateAndButton(test::MapBuilder& map) {
  map.beginModel("func_door", {{"targetname", "lift_gate"},
                               {"movedir", "90 0 0"},
                               {"speed", "50"},
                               {"wait", "-1"},
                               {"lip", "-1"}});
  for (const float z : {66.0F, 118.0F})
    map.addBox({{-233, 302, z}, {-231, 416, z + 4}}, kPaintedWood);
  for (int picket = 0; picket < 7; ++picket) {
    const float y = 305 + 17 * static_cast<float>(picket);
    map.addBox({{-231, y, kTerrace}, {-229, y + 6, 132}}, kPaintedWood);
  }
  map.beginModel("func_button", {{"targetname", "gate_button"},
                                 {"movedir", "0 90 0"},
                                 {"speed", "10"},
                                 {"wait", "3"},
                                 {"spawnflags", "1024"},
                                 {"OnPressed", "bell_sound,PlaySound,,0,-1"},
                                 {"OnPressed", "lift_gate,Open,,0.5,-1"}});
  map.addBox({{-203, 411, 104}, {-191, 418, 116}}, kPaintedWood);
}

/// The last of the brush models.
void addWindmill(test::MapBuilder& map) {
  map.beginModel(
      "func_rotating",
      {{"targetname", "windmill"},
       {"origin", fmt::format("{} {} {}", kWindmillHub.x, kWindmillHub.y, kWindmillHub.z)},
       {"maxspeed", "60"},
       {"spawnflags", "9"}});  // on, and about Y
  map.addBox({kWindmillHub - Vec3(5, 4, 5), kWindmillHub + Vec3(5, 6, 5)}, kBeam);
  for (const Vec3& out : {Vec3(1, 0, 0), Vec3(0, 0, 1), Vec3(-1, 0, 0), Vec3(0, 0, -1)}) {
    const Vec3 across(-out.z, 0, out.x);
    Box sail;
    sail.add(kWindmillHub + out * 5.0F - across * 2.0F - Vec3(0, 1, 0));
    sail.add(kWindmillHub + out * 56.0F + across * 5.0F + Vec3(0, 1, 0));
    map.addBox(sail, kPaintedWood);
  }
}

}  // namespace

void centreWindmill(Level& level) {
  test::MapBuilder& map = level.map;
  for (test::MapFace& face : std::span(map.faces).subspan(map.models.back().firstFace)) {
    for (Vec3& corner : face.corners) corner -= kWindmillHub;
    face.plane.distance -= glm::dot(face.plane.normal, kWindmillHub);
    for (std::array<Vec4, 2>* axes : {&face.texinfo.textureAxes, &face.texinfo.lightmapAxes}) {
      for (Vec4& axis : *axes) axis.w += glm::dot(Vec3(axis), kWindmillHub);
    }
  }
  for (test::MapBrush& brush : std::span(map.brushes).subspan(map.models.back().firstBrush))
    brush.bounds = {brush.bounds.min - kWindmillHub, brush.bounds.max - kWindmillHub};
}

void addGameplay(Level& level) {
  test::MapBuilder& map = level.map;
  map.addEntity("info_player_start", {{"origin", "-120 -266 4"}, {"angles", "-6 68 0"}});

  map.beginModel("func_door",
                 {{"targetname", "hall_door"}, {"movedir", "0 0 0"}, {"speed", "100"}});
  map.addBox({{-38, 426, kTerrace}, {38, 430, 182}}, kPaintedWood);

  level.firstHiddenFace = map.faces.size();
  map.beginModel("func_brush", {{"targetname", "stair_gate"}, {"StartDisabled", "1"}});
  map.addBox({{-104, 292, kTerrace}, {104, 296, 120}}, kBeam);

  map.beginModel("trigger_multiple", {{"spawnflags", "1"},
                                      {"wait", "1"},
                                      {"OnStartTouch", "hall_door,Open,,0,-1"},
                                      {"OnStartTouch", "study_lamp,Toggle,,0.5,-1"}});
  map.addBox({{-64, 336, kTerrace}, {64, 416, 184}},
             {"tools/toolstrigger", test::kSurfTrigger | test::kSurfNoLight});

  // From the terrace to the top of the west arcade.
  map.beginModel("func_plat", {{"height", "132"}, {"speed", "60"}});
  map.addBox({{-356, 306, 188}, {-296, 366, 192}}, kBeam);
  addGateAndButton(map);
  addWindmill(map);
}

Bytes physicsOf(const Level& level) {
  const test::MapBuilder& map = level.map;
  std::vector<test::PhyModel> models;
  for (std::size_t index = 0; index < map.models.size(); ++index) {
    const bool isLast = index + 1 == map.models.size();
    const std::size_t end = isLast ? map.brushes.size() : map.models[index + 1].firstBrush;
    std::vector<Box> boxes;
    for (std::size_t brush = map.models[index].firstBrush; brush < end; ++brush) {
      if (map.brushes[brush].cuts.empty()) boxes.push_back(map.brushes[brush].bounds);
    }
    models.push_back({static_cast<std::int32_t>(index),
                      {test::phySolid(boxes)},
                      "staticsolid {\n\"index\" \"0\"\n\"contents\" \"1\"\n}\n"});
  }
  return test::physicsLump(models);
}

}  // namespace bsp_to_glb::demo
