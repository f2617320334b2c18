#include "bsp_to_glb/image/deflate_codes.hpp"

namespace bsp_to_glb::deflate {
namespace {

/// Huffman's algorithm with two queues. It needs two symbols that occur.
Lengths huffmanLengths(const Counts& counts) {
  std::vector<std::size_t> symbols;
  for (std::size_t symbol = 0; symbol < kSymbols; ++symbol) {
    if (counts[symbol] != 0) symbols.push_back(symbol);
  }
  std::stable_sort(symbols.begin(), symbols.end(),
                   [&](std::size_t a, std::size_t b) { return counts[a] < counts[b]; });
  const std::size_t leaves = symbols.size();
  std::vector<std::uint64_t> weights(2 * leaves - 1);
  std::vector<std::size_t> parents(weights.size());
  for (std::size_t i = 0; i < leaves; ++i) weights[i] = counts[symbols[i]];
  for (std::size_t node = leaves, leaf = 0, inner = leaves; node < weights.size(); ++node) {
    for (int side = 0; side < 2; ++side) {
      const bool takeLeaf = leaf < leaves && (inner == node || weights[leaf] <= weights[inner]);
      const std::size_t child = takeLeaf ? leaf++ : inner++;
      weights[node] += weights[child];
      parents[child] = node;
    }
  }
  std::vector<std::uint8_t> depths(weights.size());
  Lengths lengths{};
  for (std::size_t node = weights.size() - 1; node-- > 0;) {
    depths[node] = static_cast<std::uint8_t>(depths[parents[node]] + 1);
    if (node < leaves) lengths[symbols[node]] = depths[node];
  }
  return lengths;
}

/// Codes are packed from their top bit, and everything else from its bottom one.
Code reversed(std::uint32_t code, std::uint32_t length) {
  std::uint32_t bits = 0;
  for (std::uint32_t bit = 0; bit < length; ++bit) bits = bits << 1 | (code >> bit & 1);
  return {bits, length};
}

}  // namespace

/// Flattens the counts until the rarest symbol's code is short enough.
Lengths limitedLengths(Counts counts) {
  for (std::uint32_t least = 4;; least *= 2) {
    const Lengths lengths = huffmanLengths(counts);
    if (*std::max_element(lengths.begin(), lengths.end()) <= kLongestCode) return lengths;
    for (std::uint32_t& count : counts) count = count == 0 ? 0 : std::max(count, least);
  }
}

Codes canonicalCodes(const Lengths& lengths) {
  Codes codes{};
  std::array<std::uint32_t, kLongestCode + 1> counts{};
  for (const std::uint8_t length : lengths) ++counts[length];
  std::array<std::uint32_t, kLongestCode + 1> next{};
  for (std::size_t length = 2; length <= kLongestCode; ++length)
    next[length] = (next[length - 1] + counts[length - 1]) << 1;
  for (std::size_t symbol = 0; symbol < kSymbols; ++symbol)
    codes[symbol] = reversed(next[lengths[symbol]]++, lengths[symbol]);
  return codes;
}

/// Every code length is sent as four bits.
BitWriter startBlock(BitWriter writer, bool isFinal, const Lengths& lengths,
                     ByteSpan distanceLengths) {
  writer.put({isFinal ? 1U : 0U, 1});
  writer.put({2, 2});  // dynamic codes
  writer.put({kSymbols - 257, 5});
  writer.put({static_cast<std::uint32_t>(distanceLengths.size() - 1), 5});
  writer.put({19 - 4, 4});
  for (int place = 0; place < 19; ++place) writer.put({place < 3 ? 0U : 4U, 3});
  for (const std::uint8_t length : lengths) writer.put(reversed(length, 4));
  for (const std::uint8_t length : distanceLengths) writer.put(reversed(length, 4));
  return writer;
}

}  // namespace bsp_to_glb::deflate
