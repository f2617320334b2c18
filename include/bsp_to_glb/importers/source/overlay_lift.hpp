#pragma once

#include <cstddef>
#include <cstdint>

namespace bsp_to_glb::importers::source {

/// A decal's `Surface::lift`: above terrain's second texture, and each a hair above the last, where
/// cut-outs overlap. `order` runs from 0 to 4.
inline float overlayLift(std::uint32_t order, std::size_t index) {
  return 0.2F + 0.08F * static_cast<float>(order) + 0.01F * static_cast<float>(index % 8);
}

}  // namespace bsp_to_glb::importers::source
