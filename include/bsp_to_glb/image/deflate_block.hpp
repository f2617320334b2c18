#pragma once

#include <vector>

#include "bsp_to_glb/image/deflate_codes.hpp"

namespace bsp_to_glb::deflate {

/// A match of whole pixels, or one or two literal bytes. Either way it is two codes, each an index
/// into a table, so that writing it takes no branch.
struct Token {
  static constexpr std::uint16_t kFirstLiteral = 128;           // above any count of pixels
  static constexpr std::uint16_t kSecondLiteral = kWindow + 1;  // above any distance

  std::uint16_t pixels = 0;  // or `kFirstLiteral` plus a byte
  std::uint16_t distance =
      0;  // in bytes, 3 or more; or `kSecondLiteral` plus a byte; or 0 for nothing
};

/// Writes tokens as blocks that each have their own Huffman codes.
class BlockWriter {
 public:
  BlockWriter(std::size_t pixelBytes, Bytes& out);

  /// `literals` counts the bytes among the tokens.
  void write(std::span<const Token> tokens, const Counts& literals, bool isFinal);

 private:
  void tabulate(const Codes& codes, const Codes& distanceCodes);

  std::size_t pixelBytes_;
  Bytes& out_;
  BitWriter writer_{};
  /// By a token's two members, its codes with their extra bits.
  std::vector<std::uint32_t> firstCodes_;
  std::vector<std::uint32_t> secondCodes_;
};

}  // namespace bsp_to_glb::deflate
