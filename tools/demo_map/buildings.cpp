#include "level.hpp"
#include "masonry.hpp"

namespace bsp_to_glb::demo {
namespace {

using Solids = std::vector<Solid>;

const Vec2 kEast(1, 0);
const Vec2 kNorth(0, 1);
const Bay kGardenBay{.width = 144, .radius = 56, .bottom = 0, .sill = 0, .spring = 100, .top = 184};
const Box kOutdoors{{-400, -456, 0}, {528, 640, 704}};

/// The outdoor cells overlap the buildings, whose brushes count as detail.
void addCells(test::MapBuilder& map) {
  constexpr std::uint32_t kSeesSky = 1;
  constexpr std::size_t kHall = 3;
  constexpr std::size_t kStudy = 6;
  map.cells = {
      {.bounds{{-400, -312, 0}, {384, 440, 320}}, .leafFlags = kSeesSky},       // garden
      {.bounds{{384, -312, 0}, {528, 440, 320}}, .leafFlags = kSeesSky},        // east gallery
      {.bounds{{-400, -456, 0}, {528, -312, 320}}, .leafFlags = kSeesSky},      // south gallery
      {.bounds{{-192, 440, kTerrace}, {192, 616, 200}}, .hiddenCells{kStudy}},  // hall
      {.bounds{{-400, -456, 320}, kOutdoors.max}, .leafFlags = kSeesSky},       // above the roofs
      {.bounds{{216, -480, 0}, {360, -456, 184}}},                              // study door
      {.bounds{{168, -672, 0}, {408, -480, 184}}, .hiddenCells{kHall}},         // study
      {.bounds{{-400, 440, 0}, {-216, 640, 320}}, .leafFlags = kSeesSky},       // beside the house
  };
}

void addSkyShell(Solids& solids) {
  const test::MapSurface sky{"tools/toolsskybox", test::kSurfSky | test::kSurfNoLight};
  for (int side = 0; side < 5; ++side) {
    const int axis = side / 2;
    Box slab = kOutdoors;
    if (side % 2 == 0) slab.min[axis] = slab.max[axis];
    slab.max[axis] = slab.min[axis] + (side % 2 == 0 ? 16.0F : -16.0F);
    // Walls close the lower part of the east and the south.
    if (side == 0 || side == 3) slab.min.z = std::max(slab.min.z, 192.0F);
    solids.push_back(Solid::box(slab.min, slab.max, sky));
  }
  // The brush under the terrain, which has none of its own.
  solids.push_back(Solid::box({-400, -672, -24}, {528, 640, -8}, kAshlar));
}

/// A free-standing arcade, through which the sun shines into the garden.
void addWestArcade(Solids& solids) {
  const Wall wall(solids, {-360, -288}, kNorth, -kEast);
  Bay bay = kGardenBay;
  bay.sill = 28;
  wall.arcade(4, bay);
  wall.band(0, 576, 184, 192, 5);
  wall.block({576, 0, 0}, {728, 24, 88}, kAshlar);
  wall.band(576, 725, 88, 94, 3);
  wall.block({-168, 0, 0}, {0, 24, 190}, kAshlar);
}

void addGallery(const Wall& wall, int bays, float end) {
  wall.arcade(bays, kGardenBay);
  const float length = kGardenBay.width * static_cast<float>(bays);
  wall.block({0, -6, 0}, {end, 168, kGalleryFloor}, kTiles);
  wall.block({0, -6, kGalleryCeiling}, {end, 168, 192}, kWhitewash);
  wall.roof(0, length + 168, {-18, 192}, {168, 270});
  for (int beam = 1; beam < bays * 2; ++beam) {
    const float at = static_cast<float>(beam) * 72;
    wall.block({at - 4, -14, 173}, {at + 4, 168, kGalleryCeiling}, kBeam);
  }
}

void addGalleries(Solids& solids) {
  addGallery(Wall(solids, {-360, -288}, kEast, -kNorth), 5, 888);
  addGallery(Wall(solids, {360, 288}, -kNorth, kEast), 4, 570);
  solids.push_back(Solid::box({360, -312, 0}, {384, -288, 184}, kAshlar));
  solids.push_back(Solid::box({528, -480, 0}, {552, 440, 192}, kWhitewash));

  const Wall south(solids, {-384, -456}, kEast, -kNorth);
  south.block({0, 0, 0}, {600, 24, 192}, kWhitewash);
  south.bay(600, {144, 36, 0, 0, 84, 192, kWhitewash});
  south.block({744, 0, 0}, {912, 24, 192}, kWhitewash);
}

/// The floor, the ceiling and three walls of a room whose fourth wall is the front of `wall`.
void addRoomBehind(const Wall& wall, const Box& inside) {
  const Box outside = inside.grown(Wall::kThickness);
  const Vec3& low = inside.min;
  const Vec3& high = inside.max;
  wall.block({low.x, 0, outside.min.z}, {high.x, high.y, low.z}, kTiles);
  wall.block({low.x, low.y, high.z}, {high.x, high.y, outside.max.z}, kBeam);
  wall.block({outside.min.x, low.y, low.z}, {low.x, outside.max.y, high.z}, kWhitewash);
  wall.block({high.x, low.y, low.z}, {outside.max.x, outside.max.y, high.z}, kWhitewash);
  wall.block({low.x, high.y, low.z}, {high.x, outside.max.y, high.z}, kWhitewash);
}

void addTerrace(Solids& solids) {
  const Wall wall(solids, {0, 288}, kEast, kNorth);
  wall.block({-360, 0, 0}, {360, 128, kTerrace - 6}, kAshlar);
  wall.block({-360, -3, kTerrace - 6}, {360, 128, kTerrace}, kTrim);
  wall.block({-360, 128, 0}, {-216, 152, 88}, kAshlar);
  for (int step = 1; step < 7; ++step) {
    const auto k = static_cast<float>(step);
    const float tread = kTerrace - 8 * k;
    wall.block({-72, -14 * k, 0}, {72, 14 - 14 * k, tread - 3}, kAshlar);
    wall.block({-72, -3 - 14 * k, tread - 3}, {72, 14 - 14 * k, tread}, kTrim);
  }
  for (const float side : {-1.0F, 1.0F}) {
    wall.block({side * 72, -46, 0}, {side * 104, -3, kTerrace}, kAshlar);
    wall.block({side * 72, -92, 0}, {side * 104, -46, 28}, kAshlar);
    wall.block({side * 104, 1, 80}, {side * 360, 13, 85}, kTrim);
    for (int post = 0; post < 11; ++post) {
      const float at = side * (109 + static_cast<float>(post) * 24);
      wall.block({at - 3, 4, kTerrace}, {at + 3, 10, 80}, kTrim);
    }
  }
}

void addHouse(Solids& solids) {
  const Wall front(solids, {-216, 416}, kEast, kNorth);
  for (int index = 0; index < 3; ++index) {
    const float from = static_cast<float>(index) * 144;
    const bool isDoor = index == 1;
    front.bay(from,
              {144, isDoor ? 38.0F : 30.0F, kTerrace, isDoor ? kTerrace : 100, 144, 208, kPlaster});
    front.bay(from, {144, 22, 216, 240, 280, 324, kPlaster});
    front.block({from + 50, 8, 240}, {from + 94, 24, 304}, kPaintedWood);
  }
  front.band(0, 432, 208, 216, 4);
  front.band(0, 432, 324, 332, 6);
  front.block({8, 24, 320}, {432, 224, 332}, kPlaster);
  front.block({-2, 24, 0}, {8, 224, 332}, kPlaster);
  front.roof(-14, 432, {-18, 332}, {210, 440});
  addRoomBehind(front, {{24, 24, kTerrace}, {408, 200, 200}});
  // The windmill's post.
  solids.push_back(Solid::box({kWindmillHub.x - 4, kWindmillHub.y + 6, 332},
                              kWindmillHub + Vec3(4, 14, 8), kBeam));
}

void addTower(Solids& solids) {
  const Vec3 low(216, 376, 0);
  const Vec3 high(384, 544, 400);
  const auto ring = [&](float z, float overhang) {
    return test::boxSide({Vec3(Vec2(low) - overhang, z), Vec3(Vec2(high) + overhang, z)}, 4);
  };
  solids.push_back(Solid::box(low, high, kAshlar));
  for (const float z : {232.0F, 400.0F, 512.0F}) {
    solids.push_back(Solid::between(ring(z, 2), ring(z + 10, 8), kTrim));
  }
  solids.push_back(Solid::between(ring(522, 18), ring(620, -82), kRoof));
  const Bay wide{168, 38, 410, 410, 458, 512};
  const Bay narrow{120, 38, 410, 410, 458, 512};
  Wall(solids, low, kEast, kNorth).bay(0, wide);
  Wall(solids, high, -kEast, -kNorth).bay(0, wide);
  Wall(solids, low, kNorth, kEast).bay(24, narrow);
  Wall(solids, high, -kNorth, -kEast).bay(24, narrow);
  // The end of the east gallery.
  solids.push_back(Solid::box({360, 288, 0}, {528, 376, 280}, kPlaster));
  solids.push_back(Solid::box({384, 376, 0}, {528, 440, 280}, kPlaster));
  solids.push_back(Solid::box({354, 282, 280}, {528, 440, 288}, kTrim));
}

}  // namespace

void addBuildings(Level& level) {
  addCells(level.map);
  addSkyShell(level.solids);
  addWestArcade(level.solids);
  addGalleries(level.solids);
  addRoomBehind(Wall(level.solids, {168, -456}, kEast, -kNorth),
                {{0, 24, kGalleryFloor}, {240, 216, kGalleryCeiling}});
  addTerrace(level.solids);
  addHouse(level.solids);
  addTower(level.solids);
  addBasin(level.solids);
  addSolids(level.map, level.solids);
}

}  // namespace bsp_to_glb::demo
