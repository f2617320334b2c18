#include "bsp_to_glb/lighting/exposure.hpp"

#include <algorithm>

#include "bsp_to_glb/core/colour.hpp"

namespace bsp_to_glb::lighting {

void LightMeter::read(std::span<const Vec3> light) {
  constexpr float kUnseen = 0.002F;  // what the compiler found no light for is mostly buried
  constexpr std::size_t kStride = 31;
  for (; skip_ < light.size(); skip_ += kStride) {
    const float value = luminance(light[skip_]);
    if (value > kUnseen) samples_.push_back(value);
  }
  skip_ -= light.size();
}

bool LightMeter::hasEnough() const {
  return samples_.size() >= 50;
}

float LightMeter::exposure() {
  if (!hasEnough()) return 1;
  const auto rank = samples_.begin() + static_cast<std::ptrdiff_t>(samples_.size() * 85 / 100);
  std::nth_element(samples_.begin(), rank, samples_.end());
  const float wellLit = *rank;

  // An eye adapts only in part, so a night map stays darker than a day map: go half of the way, in
  // stops, to putting well-lit surfaces near white. Go a quarter when that means dimming, as the
  // game shows light beyond white and we cannot. But let no map be too dark to read.
  constexpr float kNearWhite = 0.9F;
  constexpr float kDimmest = 0.3F;
  const float halfWay = std::sqrt(kNearWhite / wellLit);
  const float exposure = halfWay < 1 ? std::sqrt(halfWay) : std::max(halfWay, kDimmest / wellLit);
  return std::round(std::clamp(exposure, 0.5F, 16.0F) * 100) / 100;
}

}  // namespace bsp_to_glb::lighting
