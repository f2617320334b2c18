#include "bsp_to_glb/importers/quake_bsp/stored_lightmaps.hpp"

#include "bsp_to_glb/importers/quake/lights.hpp"

namespace bsp_to_glb::importers {

/// The game adds styles up as it displays them, not as linear light.
template <class Wanted>
lighting::LightGrid QuakeLightmaps::sumOfSlots(const quake::Lightmap& lightmap,
                                               Wanted&& isWanted) const {
  std::vector<Vec3> luxels(std::size_t{lightmap.size.x} * lightmap.size.y, Vec3(0));
  for (std::size_t slot = 0; slot < lightmap.styleCount; ++slot) {
    if (!isWanted(slot)) continue;
    const std::size_t first = lightmap.firstSample + slot * luxels.size();
    for (std::size_t i = 0; i < luxels.size(); ++i) luxels[i] += samples_[first + i];
  }
  for (Vec3& luxel : luxels) luxel = quakeLightToLinear(luxel);
  return {.size = lightmap.size, .luxels = std::move(luxels)};
}

level::Lightmaps::Layout QuakeLightmaps::layout(std::size_t index) const {
  const quake::Lightmap& lightmap = faces_[index];
  const auto styles = std::span(lightmap.styles).first(lightmap.styleCount);
  return {.size = lightmap.size, .styles = {styles.begin(), styles.end()}};
}

lighting::LightGrid QuakeLightmaps::atStart(std::size_t index) const {
  const quake::Lightmap& lightmap = faces_[index];
  return sumOfSlots(lightmap,
                    [&](std::size_t slot) { return styles_.isOn(lightmap.styles[slot]); });
}

lighting::LightGrid QuakeLightmaps::ofStyle(std::size_t index, std::size_t slot,
                                            std::size_t /*direction*/) const {
  return sumOfSlots(faces_[index], [&](std::size_t each) { return each == slot; });
}

}  // namespace bsp_to_glb::importers
