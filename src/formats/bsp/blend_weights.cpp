#include "bsp_to_glb/formats/bsp/blend_weights.hpp"

#include "bsp_to_glb/core/colour.hpp"

namespace bsp_to_glb::bsp {

BlendWeights::BlendWeights(const BspFile& file) : lump_(file.view(Lump::DispMultiBlend)) {
  // Only the displacements with both bits have records, one after the other.
  constexpr std::uint32_t kHasFlagsAndWeights = 0xC0000000;
  std::size_t first = 0;
  for (const DispInfo& displacement : dispInfos(file)) {
    const auto flags = static_cast<std::uint32_t>(displacement.leastTessellation);
    const std::size_t side = (std::size_t{1} << std::clamp(displacement.power, 0, 4)) + 1;
    const bool hasWeights = (flags & kHasFlagsAndWeights) == kHasFlagsAndWeights;
    ranges_.emplace_back(first, hasWeights ? side * side : 0);
    first += ranges_.back().second;
  }
}

std::vector<Vec4> BlendWeights::of(std::size_t displacement) const {
  // Four weights, four alphas and four colours.
  constexpr std::size_t kRecordSize = 80;
  const auto [first, count] = ranges_.at(displacement);
  if (!lump_.holds(first * kRecordSize, count * kRecordSize)) return {};
  std::vector<Vec4> weights;
  for (std::size_t i = first; i < first + count; ++i) {
    weights.emplace_back(saturate(lump_.vec3(i * kRecordSize)),
                         saturate(lump_.f32(i * kRecordSize + 12)));
  }
  return weights;
}

}  // namespace bsp_to_glb::bsp
