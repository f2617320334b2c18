#pragma once

#include <optional>

#include "bsp_to_glb/core/bytes.hpp"

namespace bsp_to_glb::phy {

/// The physics of one brush model, undecoded. The spans point into the lump.
struct LumpBlock {
  std::int32_t modelIndex = 0;
  std::int32_t dataSize = 0;
  std::int32_t keyDataSize = 0;
  std::int32_t solidCount = 0;
  ByteSpan collisionData;
  ByteSpan keyData;
  ByteSpan raw;  // the header and both
};

struct LumpBlocks {
  std::vector<LumpBlock> blocks;
  /// The header with model index -1 that ends the blocks.
  std::optional<LumpBlock> terminator;
  ByteSpan trailingData;  // what follows the terminator
};

/// Splits lump 29. An empty lump or a missing terminator is fine; a negative or truncated block
/// throws.
LumpBlocks splitLump(ByteSpan lump);

}  // namespace bsp_to_glb::phy
