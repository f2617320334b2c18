#include "bsp_to_glb/lighting/exposure.hpp"

#include <algorithm>

#include "bsp_to_glb/core/colour.hpp"

namespace bsp_to_glb::lighting {

float chooseExposure(std::span<const LightGrid> grids) {
  constexpr float kUnseen = 0.002F;  // faces that the compiler found no light for are mostly buried
  constexpr std::size_t kStride = 7;
  constexpr std::size_t kLeastSamples = 200;
  std::vector<float> samples;
  std::size_t next = 0;
  for (const LightGrid& grid : grids) {
    for (; next < grid.luxels.size(); next += kStride) {
      const float value = luminance(grid.luxels[next]);
      if (value > kUnseen) samples.push_back(value);
    }
    next -= grid.luxels.size();
  }
  if (samples.size() < kLeastSamples) return 1;

  // Go half of the way, in stops, to putting the well-lit surfaces near white, as an eye adapts
  // only in part: a night map stays darker than a day map.
  constexpr float kWellLit = 0.9F;
  const auto wellLit = samples.begin() + static_cast<std::ptrdiff_t>(samples.size() * 85 / 100);
  std::nth_element(samples.begin(), wellLit, samples.end());
  const float exposure = std::clamp(std::sqrt(kWellLit / *wellLit), 0.5F, 4.0F);
  return std::round(exposure * 100) / 100;
}

}  // namespace bsp_to_glb::lighting
