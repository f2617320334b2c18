#include "bsp_to_glb/importers/source_bsp/stored_lightmaps.hpp"

#include "bsp_to_glb/formats/bsp/lights.hpp"

namespace bsp_to_glb::importers::source {
namespace {

lighting::LightGrid darkGrid(const FaceLight& light) {
  return {.size = light.size,
          .luxels = std::vector<Vec3>(std::size_t{light.size.x} * light.size.y)};
}

void addSamples(lighting::LightGrid& grid, ByteSpan block) {
  const ByteView samples("lighting", block);
  for (std::size_t i = 0; i < grid.luxels.size(); ++i)
    grid.luxels[i] += bsp::decodeLightSample(samples.u32(4 * i));
}

}  // namespace

level::Lightmaps::Layout StoredLightmaps::layout(std::size_t index) const {
  const FaceLight& light = lightAt(index);
  const auto styles = std::span(faces_[light.face].styles).first(light.styleCount);
  return {
      .size = light.size, .styles = {styles.begin(), styles.end()}, .directional = light.bumped};
}

lighting::LightGrid StoredLightmaps::atStart(std::size_t index) const {
  const FaceLight& light = lightAt(index);
  lighting::LightGrid grid = darkGrid(light);
  for (std::size_t slot = 0; slot < light.styleCount; ++slot) {
    if (styles_.isOn(faces_[light.face].styles[slot]))
      addSamples(grid, lights_.block(light, slot, 0));
  }
  return grid;
}

lighting::LightGrid StoredLightmaps::ofStyle(std::size_t index, std::size_t slot,
                                             std::size_t direction) const {
  lighting::LightGrid grid = darkGrid(lightAt(index));
  addSamples(grid, lights_.block(lightAt(index), slot, direction));
  return grid;
}

}  // namespace bsp_to_glb::importers::source
