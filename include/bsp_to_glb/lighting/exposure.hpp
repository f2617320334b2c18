#pragma once

#include <span>

#include "bsp_to_glb/lighting/light_grid.hpp"

namespace bsp_to_glb::lighting {

/// Exposed light up to this is shown as it is.
constexpr float kHighlightKnee = 0.6F;

/// Brings light into 0 to 1, the range of vertex colours and images. Above the knee, each channel
/// rolls off towards 1 instead of clipping.
inline Vec3 expose(const Vec3& light, float exposure) {
  constexpr float kHeadroom = 1 - kHighlightKnee;
  Vec3 shown;
  for (int channel = 0; channel < 3; ++channel) {
    const float value = light[channel] > 0 ? light[channel] * exposure : 0;
    shown[channel] = value <= kHighlightKnee
                         ? value
                         : 1 - kHeadroom * std::exp((kHighlightKnee - value) / kHeadroom);
  }
  return shown;
}

/// The exposed light that `expose` shows as this value, which must be below 1.
inline float undoRollOff(float shown) {
  constexpr float kHeadroom = 1 - kHighlightKnee;
  return shown <= kHighlightKnee ? shown
                                 : kHighlightKnee - kHeadroom * std::log((1 - shown) / kHeadroom);
}

/// Gathers a sample of a map's light, to choose the exposure at which it reads well.
class LightMeter {
 public:
  void read(std::span<const Vec3> light);
  bool hasEnough() const;
  /// The game's own is 1, and that is the answer without enough light to judge by.
  float exposure();

 private:
  std::vector<float> samples_;
  std::size_t skip_ = 0;
};

}  // namespace bsp_to_glb::lighting
