#include "bsp_to_glb/geometry/csg.hpp"

#include <optional>
#include <random>

#include "support/catch.hpp"

namespace bsp_to_glb::test {
namespace {

using geometry::BrushFaces;
using geometry::CsgBrush;
using geometry::Fill;
using Planes = std::vector<HalfSpace>;

/// The standard's distributions differ between libraries; its engines do not.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}
  double whole(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
  double fraction() { return (static_cast<double>(engine_()) + 0.5) / 0x1p32; }
  DVec3 gridPoint(int low, int high) {
    return {whole(low, high), whole(low, high), whole(low, high)};
  }
  DVec3 direction() { return glm::normalize(DVec3{fraction(), fraction(), fraction()} - 0.5); }

 private:
  std::mt19937 engine_;
};

Planes box(const DVec3& low, const DVec3& high) {
  return {{{-1, 0, 0}, -low.x}, {{1, 0, 0}, high.x},  {{0, -1, 0}, -low.y},
          {{0, 1, 0}, high.y},  {{0, 0, -1}, -low.z}, {{0, 0, 1}, high.z}};
}

/// A box on a coarse grid, so that many share planes, with some corners cut off.
Planes randomBrush(Dice& dice, int cuts) {
  const DVec3 low = dice.gridPoint(0, 3) * 32.0;
  const DVec3 size = dice.gridPoint(1, 3) * 32.0;
  Planes planes = box(low, low + size);
  for (int cut = 0; cut < cuts; ++cut) {
    const DVec3 normal = dice.direction();
    planes.push_back({normal, glm::dot(normal, low + size / 2.0) + dice.whole(8, 40)});
  }
  return planes;
}

CsgBrush brushOf(const Planes& planes, Fill fill = Fill::Opaque, std::uint32_t model = 0) {
  CsgBrush brush{geometry::buildHull(planes), model, fill, {}};
  brush.drawn.assign(brush.hull.faces.size(), true);
  return brush;
}

DVec3 areaOf(std::span<const DVec3> corners) {
  DVec3 sum(0);
  for (std::size_t k = 2; k < corners.size(); ++k) {
    sum += glm::cross(corners[k - 1] - corners[0], corners[k] - corners[0]) / 2.0;
  }
  return sum;
}

std::vector<double> visibleAreas(const std::vector<CsgBrush>& brushes) {
  ThreadPool pool(1);
  std::vector<double> areas;
  for (const BrushFaces& left : geometry::removeHiddenFaces(brushes, pool)) {
    areas.push_back(0);
    for (const auto& face : left.faces) areas.back() += glm::length(areaOf(left.cornersOf(face)));
  }
  return areas;
}

std::size_t edgesFromTo(const BrushFaces& hull, const DVec3& from, const DVec3& to) {
  std::size_t count = 0;
  for (const auto& face : hull.faces) {
    const auto corners = hull.cornersOf(face);
    for (std::size_t k = 0; k < corners.size(); ++k) {
      const DVec3& next = corners[(k + 1) % corners.size()];
      count += glm::distance(corners[k], from) + glm::distance(next, to) < 1e-5 ? 1 : 0;
    }
  }
  return count;
}

/// Negative inside.
double heightAbove(const BrushFaces& hull, const DVec3& point) {
  double height = -1e9;
  for (const auto& face : hull.faces) height = std::max(height, face.plane.heightOf(point));
  return height;
}

bool covers(std::span<const DVec3> corners, const DVec3& normal, const DVec3& point) {
  for (std::size_t k = 0; k < corners.size(); ++k) {
    const DVec3 edge = corners[(k + 1) % corners.size()] - corners[k];
    if (glm::dot(glm::cross(edge, point - corners[k]), normal) < 0) return false;
  }
  return true;
}

int facesAt(const std::vector<BrushFaces>& all, const DVec3& point, const DVec3& normal) {
  int count = 0;
  for (const BrushFaces& left : all) {
    for (const auto& face : left.faces) {
      const bool inPlane =
          face.plane.normal == normal && std::abs(face.plane.heightOf(point)) < 1e-6;
      count += inPlane && covers(left.cornersOf(face), normal, point) ? 1 : 0;
    }
  }
  return count;
}

DVec3 randomPointOn(std::span<const DVec3> corners, Dice& dice) {
  DVec3 sum(0);
  double weights = 0;
  for (const DVec3& corner : corners) {
    const double weight = std::pow(dice.fraction(), 3);
    sum += corner * weight;
    weights += weight;
  }
  return sum / weights;
}

/// 1 if the point is on the surface of the union, 0 if it is buried, and nothing if it is too
/// near an edge to say.
std::optional<int> expectedFacesAt(const std::vector<CsgBrush>& brushes, const DVec3& point,
                                   const DVec3& normal) {
  int expected = 1;
  for (const CsgBrush& brush : brushes) {
    const double height = heightAbove(brush.hull, point + normal * 0.05);
    if (std::abs(height) < 0.049) return std::nullopt;
    if (height < 0 && heightAbove(brush.hull, point) > 1e-6) return std::nullopt;
    if (height > 0 && heightAbove(brush.hull, point) < -1e-6) return std::nullopt;
    if (height < 0) expected = 0;
  }
  return expected;
}

}  // namespace

TEST_CASE("random brushes are closed and face outwards") {
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const geometry::Hull hull = geometry::buildHull(randomBrush(dice, static_cast<int>(seed % 20)));
    REQUIRE(hull.faces.size() >= 4);
    for (const auto& face : hull.faces) {
      const auto corners = hull.cornersOf(face);
      REQUIRE(glm::dot(glm::normalize(areaOf(corners)), face.plane.normal) > 0.9999);
      for (std::size_t k = 0; k < corners.size(); ++k) {
        REQUIRE(std::abs(heightAbove(hull, corners[k])) < 1e-5);
        REQUIRE(edgesFromTo(hull, corners[(k + 1) % corners.size()], corners[k]) == 1);
      }
    }
  }
}

TEST_CASE("CSG of random brushes leaves one face on the surface of their union, and none inside") {
  ThreadPool pool(2);
  std::array<int, 2> samples{};
  for (std::uint32_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    std::vector<CsgBrush> brushes;
    brushes.reserve(10);
    for (int index = 0; index < 10; ++index)
      brushes.push_back(brushOf(randomBrush(dice, index % 4)));
    const std::vector<BrushFaces> left = geometry::removeHiddenFaces(brushes, pool);
    for (const CsgBrush& brush : brushes) {
      for (std::size_t trial = 0; trial < 8 * brush.hull.faces.size(); ++trial) {
        const auto& face = brush.hull.faces[trial / 8];
        const DVec3 point = randomPointOn(brush.hull.cornersOf(face), dice);
        const auto expected = expectedFacesAt(brushes, point, face.plane.normal);
        if (!expected) continue;
        REQUIRE(facesAt(left, point, face.plane.normal) == *expected);
        ++samples[*expected];
      }
    }
  }
  CHECK(samples[0] > 10000);
  CHECK(samples[1] > 10000);
}

TEST_CASE("sides that add nothing get no face, and a brush without a volume gets a fault") {
  Planes planes = box({0, 0, 0}, {8, 8, 8});
  SECTION("repeated, distant, touching and without a normal") {
    planes.insert(planes.end(), {planes[0], {{1, 0, 0}, 99}, {{-0.6, -0.8, 0}, 0}, {}});
    const geometry::Hull hull = geometry::buildHull(planes);
    REQUIRE(hull.faces.size() == 6);
    CHECK(hull.faces.back().side == 5);
    CHECK(hull.bounds.max == Vec3(8));
  }
  SECTION("open") {
    planes.pop_back();
    CHECK_THAT(std::string(geometry::buildHull(planes).fault), mentions("open"));
  }
  SECTION("flat or inside out") {
    planes[1].distance = GENERATE(0, -4);
    CHECK_THAT(std::string(geometry::buildHull(planes).fault), mentions("no volume"));
  }
}

TEST_CASE("what a brush hides depends on its fill, its model and its order") {
  const Planes cube = box({0, 0, 0}, {1, 1, 1});
  const Planes next = box({1, 0, 0}, {2, 1, 1});
  using Areas = std::vector<double>;

  CHECK(visibleAreas({brushOf(cube), brushOf(next)}) == Areas{5, 5});
  CHECK(visibleAreas({brushOf(cube), brushOf(cube)}) == Areas{0, 6});
  CHECK(visibleAreas({brushOf(cube), brushOf(next, Fill::Opaque, 1)}) == Areas{6, 6});
  CHECK(visibleAreas({brushOf(cube), brushOf(next, Fill::Water)}) == Areas{6, 5});
  CHECK(visibleAreas({brushOf(cube), brushOf(cube, Fill::Water)}) == Areas{6, 0});
  CHECK(visibleAreas({brushOf(cube, Fill::Water), brushOf(next, Fill::Water)}) == Areas{5, 5});
  CHECK(visibleAreas({brushOf(cube, Fill::Water), brushOf(next, Fill::Lava)}) == Areas{6, 6});
  CHECK(visibleAreas({brushOf(cube, Fill::Nothing), brushOf(next, Fill::Nothing)}) == Areas{6, 6});

  CsgBrush detail = brushOf(next);
  detail.detail = true;
  CHECK(visibleAreas({brushOf(cube), detail}) == Areas{6, 5});
  CHECK(visibleAreas({brushOf(next), detail}) == Areas{6, 0});

  CsgBrush undrawnTop = brushOf(cube);
  undrawnTop.drawn[5] = false;
  CHECK(visibleAreas({brushOf(cube), undrawnTop}) == Areas{1, 5});
}

}  // namespace bsp_to_glb::test
