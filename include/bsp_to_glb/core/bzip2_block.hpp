#pragma once

#include "bsp_to_glb/core/bytes.hpp"

namespace bsp_to_glb {

/// Where a block of a .bz2 file lies, and what the file says of it.
struct Bzip2Block {
  std::size_t firstBit = 0;  // after its marker and checksum
  std::size_t endBit = 0;
  std::size_t capacity = 0;  // bytes, with runs still counted and not spelled out
  std::uint32_t checksum = 0;
};

/// Up to 56 bits of `file`, highest first. Those beyond its end are zeros.
std::uint64_t bitsAt(ByteSpan file, std::size_t bit, unsigned count);

/// Throws if the block is damaged or unusual. libbz2 may still be able to read it.
Bytes decodeBzip2Block(ByteSpan file, const Bzip2Block& block);

}  // namespace bsp_to_glb
