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

}  // namespace bsp_to_glb::demo
