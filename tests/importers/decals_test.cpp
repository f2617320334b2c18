#include "bsp_to_glb/importers/source_bsp/decal_projection.hpp"
#include "support/read_map.hpp"

namespace bsp_to_glb::test {
namespace {

using geometry::Polygon;
using importers::source::Fragment;
using Quad = std::array<Vec2, 4>;

std::vector<Polygon> projectOnFloor(const Quad& corners) {
  const Polygon floor{{{-64, -64, 0}}, {{64, -64, 0}}, {{64, 64, 0}}, {{-64, 64, 0}}};
  return geometry::Projector({0, 0, 9}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, corners, {0, 1}, {0, 1})
      .project(floor);
}

/// Positive for a polygon that is counter-clockwise from `front`.
double areaOf(const Polygon& polygon, const DVec3& front = {0, 0, 1}) {
  return glm::dot(areaVector(polygon), front) / 2;
}

double areaOf(const std::vector<Fragment>& fragments, const DVec3& front = {0, 0, 1}) {
  double area = 0;
  for (const Fragment& fragment : fragments) area += areaOf(fragment.polygon, front);
  return area;
}

bool hasCorner(const Polygon& polygon, const Vec3& position, const Vec2& uv) {
  return std::any_of(polygon.begin(), polygon.end(), [&](const geometry::Vertex& vertex) {
    return isNear(vertex.position, position) && isNear(vertex.uv, uv);
  });
}

std::vector<Fragment> projectFirstOverlay(const MapBuilder& map) {
  const ReadMap read(map);
  return projectOverlay(decodeOverlays(read.map, bsp::Lump::Overlays).overlays.at(0), read.faces);
}

std::optional<importers::source::DecalPlacer::Placement> placeDecal(const MapBuilder& map,
                                                                    const Vec3& origin) {
  const ReadMap read(map);
  ThreadPool pool(1);
  return importers::source::DecalPlacer(read.faces, pool).place(origin, {16, 8});
}

/// A square of 64 that rises by 1 in 2 along X.
std::size_t addSlope(MapBuilder& map) {
  MapDisplacement slope;
  for (int k = 0; k < 25; ++k) slope.offsets.emplace_back(0, 0, 8 * (k % 5));
  return map.displace(map.addFloor(64), slope);
}

}  // namespace

TEST_CASE("a projected quad keeps the surface's winding, mirrored or not") {
  const float side = GENERATE(8.0F, -8.0F);

  const auto pieces = projectOnFloor({Vec2(0, 0), Vec2(0, 4), Vec2(side, 4), Vec2(side, 0)});

  REQUIRE(pieces.size() == 1);
  CHECK(areaOf(pieces[0]) == Approx(32));
  CHECK(hasCorner(pieces[0], {side, 0, 0}, {1, 0}));
  CHECK(hasCorner(pieces[0], {0, 4, 0}, {0, 1}));
}

TEST_CASE("a trapezium's corners get the corners of the texture") {
  const auto pieces = projectOnFloor({Vec2(-16, 0), Vec2(-4, 8), Vec2(4, 8), Vec2(16, 0)});

  CHECK(hasCorner(pieces.at(0), {4, 8, 0}, {1, 1}));
  CHECK(hasCorner(pieces[0], {-16, 0, 0}, {0, 0}));
}

TEST_CASE("a concave quad is projected as two convex pieces") {
  const auto pieces = projectOnFloor({Vec2(0, 0), Vec2(0, 16), Vec2(4, 4), Vec2(16, 0)});

  REQUIRE(pieces.size() == 2);
  for (const Polygon& piece : pieces) {
    CHECK(areaOf(piece) == Approx(32));
    CHECK(hasCorner(piece, {4, 4, 0}, {1, 1}));
    CHECK(hasCorner(piece, {0, 0, 0}, {0, 0}));
  }
}

TEST_CASE("a quad without area, or beside the surface, covers nothing") {
  CHECK(projectOnFloor({Vec2(0, 0), Vec2(0, 4), Vec2(0, 8), Vec2(0, 2)}).empty());
  CHECK(projectOnFloor({Vec2(64, 0), Vec2(64, 4), Vec2(70, 4), Vec2(70, 0)}).empty());
}

TEST_CASE("an overlay is cut at the edge of each face that it lists") {
  MapBuilder map;
  map.addFloor(64);
  map.addFloor(64, {}, {64, 0, 0});
  map.addOverlay({.faces = {0, 1, 0}, .origin = {56, 32, 0}, .uRange = {0, 4}});

  const std::vector<Fragment> fragments = projectFirstOverlay(map);

  REQUIRE(fragments.size() == 2);
  CHECK(areaOf(fragments[0].polygon) == Approx(24 * 32));
  CHECK(areaOf(fragments[1].polygon) == Approx(8 * 32));
  CHECK(hasCorner(fragments[1].polygon, {64, 16, 0}, {3, 0}));
}

TEST_CASE("an overlay wholly inside a face is whole, and may flip V") {
  MapBuilder map;
  map.addOverlay({.faces = {map.addFloor(64)}, .origin = {32, 32, 0}, .flipV = true});

  const std::vector<Fragment> fragments = projectFirstOverlay(map);

  CHECK(areaOf(fragments) == Approx(32 * 32));
  CHECK(hasCorner(fragments.at(0).polygon, {16, 48, 0}, {0, 0}));
}

TEST_CASE("an overlay on a displacement has a fragment on each triangle under it") {
  MapBuilder map;
  map.addOverlay({.faces = {addSlope(map)}, .origin = {32, 32, 0}});

  const std::vector<Fragment> fragments = projectFirstOverlay(map);

  CHECK(fragments.size() == 8);  // four whole cells
  CHECK(areaOf(fragments) == Approx(32 * 32));
  CHECK(hasCorner(fragments.at(0).polygon, {16, 16, 8}, {0, 0}));
}

TEST_CASE("a decal on a floor runs along X, and lies on the face") {
  MapBuilder map;
  map.addFloor(64);

  const auto placement = placeDecal(map, {32, 32, 2}).value();

  CHECK(placement.basis.u == Vec3(1, 0, 0));
  CHECK(placement.basis.v == Vec3(0, -1, 0));
  CHECK(areaOf(placement.fragments) == Approx(16 * 8));
  CHECK(hasCorner(placement.fragments.at(0).polygon, {24, 36, 0}, {0, 0}));
  CHECK_FALSE(placeDecal(map, {32, 32, 6}));
}

TEST_CASE("a decal on a wall is upright, and marks the floor only when that is near") {
  MapBuilder map;
  const std::size_t wall = map.addRoom({{0, 0, 0}, {64, 64, 64}});

  const auto placement = placeDecal(map, {0, 32, 32}).value();

  CHECK(placement.face == wall);
  REQUIRE(placement.fragments.size() == 1);
  CHECK(hasCorner(placement.fragments[0].polygon, {0, 24, 36}, {0, 0}));
  CHECK(placeDecal(map, {0, 32, 3}).value().fragments.size() == 2);
}

TEST_CASE("a decal on a brush entity is in that model's space") {
  MapBuilder map;
  map.addFloor(8);
  map.beginModel("func_door", {{"origin", "500 0 100"}, {"angles", "0 90 0"}});
  const std::size_t top = map.addFloor(64);

  const auto placement = placeDecal(map, {468, 16, 100}).value();

  CHECK(placement.face == top);
  CHECK(hasCorner(placement.fragments.at(0).polygon, {8, 36, 0}, {0, 0}));
  map.entities.back().emplace_back("effects", "32");
  CHECK_FALSE(placeDecal(map, {468, 16, 100}));
}

TEST_CASE("a decal on a displacement follows the surface, not the base face") {
  MapBuilder map;
  addSlope(map);

  const auto placement = placeDecal(map, {32, 32, 16}).value();

  CHECK(areaOf(placement.fragments, glm::normalize(DVec3(-1, 0, 2))) == Approx(16 * 8));
  CHECK_FALSE(placeDecal(map, {48, 32, 0}));
}

}  // namespace bsp_to_glb::test
