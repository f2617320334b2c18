// Makes fixtures/demo.bsp, a small level whose geometry, textures, models and light all come
// from the code in this folder.
#include <fstream>

#include <fmt/core.h>

#include "bsp_to_glb/core/byte_writer.hpp"
#include "level.hpp"

namespace bsp_to_glb::demo {
namespace {

Bytes makeMap() {
  constexpr std::size_t kCubemapsLump = 42;
  Level level;
  ThreadPool pool(0);
  packMaterials(level);
  packSky(level);
  packModels(level);
  addTerrain(level);
  addBuildings(level);
  addWaterAndHaze(level);
  addProps(level);
  addLights(level);
  addSounds(level);
  addFountainJet(level);
  addGameplay(level);
  bakeLight(level, pool);
  centreWindmill(level);
  return level.map.file({.lzmaLumps = true, .lzmaGameLumps = true})
      .replace(test::lumps::kPhysics, physicsOf(level))
      .replace(kCubemapsLump,
               ByteWriter().put(kCubemapOrigin.x, kCubemapOrigin.y, kCubemapOrigin.z, 0).bytes())
      .bytes();
}

}  // namespace
}  // namespace bsp_to_glb::demo

int main(int argc, char** argv) {
  if (argc != 2) {
    fmt::print(stderr, "Usage: make-demo-map OUTPUT.bsp\n");
    return 1;
  }
  const bsp_to_glb::Bytes map = bsp_to_glb::demo::makeMap();
  std::ofstream file(argv[1], std::ios::binary);
  if (file << bsp_to_glb::asText(map) << std::flush) return 0;
  fmt::print(stderr, "cannot write {}\n", argv[1]);
  return 1;
}
