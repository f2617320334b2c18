#pragma once

#include "bsp_to_glb/formats/vtf/vtf.hpp"

namespace bsp_to_glb::vtf {

/// A run of frames within one texture, for particles.
struct SheetSequence {
  std::uint32_t number = 0;
  bool loops = true;
  /// The left, top, right and bottom of each frame, in texture coordinates. Never empty.
  std::vector<Vec4> frames;
  /// Relative to each other.
  std::vector<float> durations;
};

/// None if the texture has no sheet. `header` must be that of `file`.
std::vector<SheetSequence> readSheet(ByteSpan file, const Header& header);

}  // namespace bsp_to_glb::vtf
