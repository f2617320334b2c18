// Makes a lit town of any size in Strata's wide layout, to measure how time and memory grow.
#include <cstdlib>
#include <fstream>

#include <fmt/core.h>

#include "builders/map_builder.hpp"

namespace bsp_to_glb::test {
namespace {

constexpr int kFacesPerPlot = 7;
constexpr float kPlotSize = 256;

/// A plot of ground, a block on it, and the block's soft shadow. One in fifty is terrain.
void addPlot(MapBuilder& map, int number, const Vec3& corner) {
  const Vec3 centre = corner + Vec3(kPlotSize / 2, kPlotSize / 2, 0);
  const auto sunlight = [&](const MapLuxel& luxel) {
    const float distance = glm::distance(luxel.position, centre + Vec3(number % 37, 40, 0));
    return Vec3(1, 0.9F, 0.7F) * glm::mix(0.15F, 1.1F, glm::smoothstep(40.0F, 120.0F, distance));
  };
  const std::size_t ground = map.addFloor(kPlotSize, {.material = "town/ground"}, corner);
  if (number % 50 == 0) map.displace(ground, {.power = 3});
  map.light(ground, sunlight);

  const auto height = static_cast<float>(48 + number % 9 * 16);
  const std::size_t first = map.addBox({centre - Vec3(48, 48, 0), centre + Vec3(48, 48, height)},
                                       {.material = fmt::format("town/wall{}", number % 100)});
  for (std::size_t face = first; face < map.faces.size(); ++face) map.light(face, sunlight);
  if (number % 5 == 0) map.staticProps.push_back({.origin = corner + 32.0F});
  if (number % 2 == 0)
    map.addEntity("info_target", {{"targetname", fmt::format("plot{}", number)}});
}

Bytes makeTown(int faces) {
  const int plots = (faces + kFacesPerPlot - 1) / kFacesPerPlot;
  const auto side = static_cast<int>(std::ceil(std::sqrt(plots)));
  MapBuilder map;
  for (int number = 0; number < plots; ++number) {
    const glm::ivec3 place(number % side - side / 2, number / side - side / 2, 0);
    addPlot(map, number, Vec3(place) * kPlotSize);
  }
  return map.bytes({.version = 25});
}

}  // namespace
}  // namespace bsp_to_glb::test

int main(int argc, char** argv) {
  const int faces = argc == 3 ? std::atoi(argv[1]) : 0;
  if (faces < 1) {
    fmt::print(stderr, "Usage: make-large-map FACES OUTPUT.bsp\n");
    return 1;
  }
  const bsp_to_glb::Bytes map = bsp_to_glb::test::makeTown(faces);
  std::ofstream file(argv[2], std::ios::binary);
  if (file << bsp_to_glb::asText(map) << std::flush) return 0;
  fmt::print(stderr, "cannot write {}\n", argv[2]);
  return 1;
}
