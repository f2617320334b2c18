#pragma once

#include <bitset>

#include "bsp_to_glb/lighting/face_lights.hpp"
#include "bsp_to_glb/lighting/light_grid.hpp"

namespace bsp_to_glb::lighting {

/// Which light styles shine when the map starts. Those below 32 flicker or pulse, and count as
/// on. The others are switches, on unless their light starts dark.
class LightStyles {
 public:
  explicit LightStyles(const EntityList& entities);

  bool isOn(std::size_t style) const { return style >= off_.size() || !off_[style]; }

 private:
  std::bitset<256> off_;
};

/// The sum of a face's styles that are on.
LightGrid startingLight(const FaceLights& lights, const FaceLight& light, const bsp::Face& face,
                        const LightStyles& styles);

}  // namespace bsp_to_glb::lighting
