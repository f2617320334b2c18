#include "level.hpp"
#include "noise.hpp"

namespace bsp_to_glb::demo {
namespace {

constexpr std::int32_t kGreen = 0;
constexpr std::int32_t kInBloom = 1;

void place(Level& level, const std::string& name, const Vec3& origin, std::uint32_t flags,
           std::int32_t skin = 0) {
  const float yaw = std::round(random(static_cast<int>(level.map.staticProps.size())) * 360);
  level.map.staticProps.push_back({.model = "models/demo/" + name + ".mdl",
                                   .origin = origin,
                                   .angles{0, yaw, 0},
                                   .solidity = 0,
                                   .flags = flags,
                                   .skin = skin});
}

Vec3 onGround(const Vec2& spot) {
  return {spot, groundHeight(spot)};
}

void addMosaic(Level& level, const Vec3& origin, const Vec3& normal, float radius) {
  test::MapOverlay overlay{.material = "demo/sun_mosaic", .origin = origin, .normal = normal};
  for (Vec2& corner : overlay.corners) corner = glm::sign(corner) * radius;
  for (std::size_t index = 0; index < level.map.faces.size(); ++index) {
    const test::MapFace& face = level.map.faces[index];
    Box bounds;
    for (const Vec3& corner : face.corners) bounds.add(corner);
    if (face.plane.normal == normal && bounds.touches({origin, origin})) {
      overlay.faces.push_back(index);
    }
  }
  level.map.addOverlay(std::move(overlay));
}

}  // namespace

void addProps(Level& level) {
  constexpr std::uint8_t kSolidByItsPhysics = 6;
  place(level, "fountain", Vec3(0), 0);
  level.map.staticProps.back().solidity = kSolidByItsPhysics;
  for (const Vec2& spot : {Vec2(-290, 215), Vec2(-205, 240), Vec2(270, 205)}) {
    place(level, "cypress", onGround(spot), 0);
  }
  for (const Vec2& spot : {Vec2(-150, 235), Vec2(190, 240), Vec2(300, 90), Vec2(-310, -80)}) {
    place(level, "bush", onGround(spot), kNoVertexLight, kInBloom);
  }
  for (const Vec2& spot : {Vec2(-305, 110), Vec2(145, 225), Vec2(310, -110), Vec2(265, 120)}) {
    place(level, "bush", onGround(spot), kNoVertexLight, kGreen);
  }
  for (const float side : {-1.0F, 1.0F}) {
    place(level, "potted_shrub", {side * 88, 218, 28}, kNoVertexLight, kInBloom);
    place(level, "potted_shrub", {side * 72, 392, kTerrace}, kNoVertexLight, kGreen);
    place(level, "potted_shrub", {500, side * 144, kGalleryFloor}, kNoVertexLight, kGreen);
  }
  level.map.addEntity("prop_dynamic", {{"targetname", "bell"},
                                       {"model", "models/demo/bell.mdl"},
                                       {"DefaultAnim", "swing"},
                                       {"origin", "300 388 496"},
                                       {"angles", "0 0 0"}});
  addMosaic(level, {300, 376, 320}, {0, -1, 0}, 52);
  addMosaic(level, {0, -384, kGalleryFloor}, {0, 0, 1}, 48);
}

}  // namespace bsp_to_glb::demo
