#include "bsp_to_glb/lighting/light_styles.hpp"

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/bsp/lights.hpp"

namespace bsp_to_glb::lighting {

LightStyles::LightStyles(const EntityList& entities) {
  constexpr std::size_t kFirstSwitch = 32;
  constexpr std::int32_t kStartsDark = 1;
  for (const Entity& entity : entities) {
    if (!startsWithNoCase(entity.classname(), "light")) continue;
    const std::size_t style = entity.integer("style");
    if (style >= kFirstSwitch && style < off_.size()) {
      off_[style] = (entity.integer("spawnflags") & kStartsDark) != 0;
    }
  }
}

LightGrid startingLight(const FaceLights& lights, const FaceLight& light, const bsp::Face& face,
                        const LightStyles& styles) {
  LightGrid grid{light.size, std::vector<Vec3>(light.blockBytes() / 4)};
  for (std::size_t slot = 0; slot < light.styleCount; ++slot) {
    if (!styles.isOn(face.styles[slot])) continue;
    const ByteView samples("lighting", lights.block(light, slot, 0));
    for (std::size_t i = 0; i < grid.luxels.size(); ++i) {
      grid.luxels[i] += bsp::decodeLightSample(samples.u32(4 * i));
    }
  }
  return grid;
}

}  // namespace bsp_to_glb::lighting
