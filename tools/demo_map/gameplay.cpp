#include "builders/phy_builder.hpp"
#include "level.hpp"
#include "masonry.hpp"

namespace bsp_to_glb::demo {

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
