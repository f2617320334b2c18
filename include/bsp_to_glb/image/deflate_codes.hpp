// What our two deflate encoders share: Huffman codes and the writing of bits. Sections are those
// of RFC 1951.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "bsp_to_glb/core/bytes.hpp"

namespace bsp_to_glb::deflate {

/// Literal bytes, the end of a block, and the lengths of matches.
constexpr std::size_t kSymbols = 286;
constexpr std::size_t kEndOfBlock = 256;
constexpr std::size_t kDistanceSymbols = 30;
constexpr std::size_t kLongestMatch = 258;
constexpr std::size_t kWindow = 32 * kKiB;
/// Four codes and the bits left over fit in 64.
constexpr std::uint8_t kLongestCode = 14;

using Counts = std::array<std::uint32_t, kSymbols>;
using Lengths = std::array<std::uint8_t, kSymbols>;

struct Code {
  std::uint32_t bits;
  std::uint32_t length;
};
using Codes = std::array<Code, kSymbols>;

/// The lengths of a Huffman code, none over `kLongestCode`. It needs two symbols that occur.
Lengths limitedLengths(Counts counts);
Codes canonicalCodes(const Lengths& lengths);

/// A match's length as a symbol and extra bits: section 3.2.5.
inline std::pair<std::size_t, Code> matchSymbol(std::size_t length) {
  if (length == kLongestMatch) return {kSymbols - 1, {}};
  const auto above = static_cast<std::uint32_t>(length - 3);
  const std::uint32_t extra = std::max<std::uint32_t>(std::bit_width(above), 3) - 3;
  return {257 + 4 * extra + (above >> extra), {above & ((1U << extra) - 1), extra}};
}

/// Writes up to 8 bytes beyond the bits that it was given.
struct BitWriter {
  std::uint8_t* out;
  std::uint64_t pending = 0;
  std::uint32_t pendingBits = 0;

  /// At most 56 bits may be added between flushes.
  void add(const Code& code) {
    pending |= std::uint64_t{code.bits} << pendingBits;
    pendingBits += code.length;
  }
  void flush() {
    std::memcpy(out, &pending, sizeof(pending));
    out += pendingBits / 8;
    pending >>= pendingBits / 8 * 8;
    pendingBits %= 8;
  }
  void put(const Code& code) {
    add(code);
    flush();
  }
  void padToByte() { put({0, (8 - pendingBits) % 8}); }
};

/// No block's header is longer.
constexpr std::size_t kHeaderBytes = 176;

/// Writes the header of a block with dynamic codes: section 3.2.7.
BitWriter startBlock(BitWriter writer, bool isFinal, const Lengths& lengths,
                     ByteSpan distanceLengths);

}  // namespace bsp_to_glb::deflate
