#include "bsp_to_glb/image/run_deflate.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <functional>
#include <utility>

namespace bsp_to_glb {
namespace {

constexpr std::size_t kSymbols = 286;
constexpr std::size_t kEndOfBlock = 256;
constexpr std::size_t kLongestMatch = 258;
/// Four codes and the bits left over fit in 64.
constexpr std::uint8_t kLongestCode = 14;
constexpr std::size_t kWord = 8;

using Counts = std::array<std::uint32_t, kSymbols>;
using Lengths = std::array<std::uint8_t, kSymbols>;

struct Code {
  std::uint32_t bits;
  std::uint32_t length;
};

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

/// Flattens the counts until the rarest symbol's code is short enough.
Lengths limitedLengths(Counts counts) {
  for (std::uint32_t least = 4;; least *= 2) {
    const Lengths lengths = huffmanLengths(counts);
    if (*std::max_element(lengths.begin(), lengths.end()) <= kLongestCode) return lengths;
    for (std::uint32_t& count : counts) count = count == 0 ? 0 : std::max(count, least);
  }
}

/// Codes are packed from their top bit, and everything else from its bottom one.
Code reversed(std::uint32_t code, std::uint32_t length) {
  std::uint32_t bits = 0;
  for (std::uint32_t bit = 0; bit < length; ++bit) bits = bits << 1 | (code >> bit & 1);
  return {bits, length};
}

std::array<Code, kSymbols> canonicalCodes(const Lengths& lengths) {
  std::array<Code, kSymbols> codes{};
  std::uint32_t next = 0;
  for (std::uint8_t length = 1; length <= kLongestCode; ++length, next <<= 1) {
    for (std::size_t symbol = 0; symbol < kSymbols; ++symbol) {
      if (lengths[symbol] == length) codes[symbol] = reversed(next++, length);
    }
  }
  return codes;
}

/// A match's length as a symbol and extra bits: section 3.2.5.
std::pair<std::size_t, Code> matchSymbol(std::size_t length) {
  if (length == kLongestMatch) return {kSymbols - 1, {}};
  const auto above = static_cast<std::uint32_t>(length - 3);
  const std::uint32_t extra = std::max<std::uint32_t>(std::bit_width(above), 3) - 3;
  return {257 + 4 * extra + (above >> extra), {above & ((1U << extra) - 1), extra}};
}

/// Splits bytes into words of literals, single literals, and matches at a distance of one.
template <class Sink>
void tokenise(ByteSpan bytes, Sink& sink) {
  const auto wordAt = [&](std::size_t at) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[at], kWord);
    return word;
  };
  const std::size_t whole = bytes.size() / kWord * kWord;
  for (std::size_t at = 0; at < whole;) {
    const std::size_t start = at;
    if (const std::uint64_t word = wordAt(std::exchange(at, at + kWord))) {
      sink.word(word);
      continue;
    }
    while (at < whole && wordAt(at) == 0) at += kWord;
    sink.literal(0);
    std::size_t run = at - start - 1;
    for (; run >= 3; run -= std::min(run, kLongestMatch)) sink.match(std::min(run, kLongestMatch));
    for (; run > 0; --run) sink.literal(0);
  }
  for (const std::uint8_t byte : bytes.subspan(whole)) sink.literal(byte);
}

struct Counter {
  /// Several, so that one increment need not wait for the last.
  std::array<Counts, 4> lanes{};

  void word(std::uint64_t bytes) {
    for (std::size_t i = 0; i < kWord; ++i) ++lanes[i % 4][bytes >> 8 * i & 255];
  }
  void literal(std::size_t symbol) { ++lanes[0][symbol]; }
  void match(std::size_t length) { literal(matchSymbol(length).first); }
  Counts total() const {
    Counts sum{};
    for (const Counts& lane : lanes)
      std::transform(lane.begin(), lane.end(), sum.begin(), sum.begin(), std::plus());
    return sum;
  }
};

struct Emitter {
  const std::array<Code, kSymbols>& codes;
  std::uint8_t* out;
  std::uint64_t pending = 0;
  std::uint32_t pendingBits = 0;

  void add(const Code& code) {
    pending |= std::uint64_t{code.bits} << pendingBits;
    pendingBits += code.length;
  }
  void flush() {
    std::memcpy(out, &pending, kWord);
    out += pendingBits / 8;
    pending >>= pendingBits / 8 * 8;
    pendingBits %= 8;
  }
  void put(const Code& code) {
    add(code);
    flush();
  }
  void word(std::uint64_t bytes) {
    for (std::size_t i = 0; i < kWord; ++i) {
      add(codes[bytes >> 8 * i & 255]);
      if (i % 4 == 3) flush();
    }
  }
  void literal(std::size_t symbol) { put(codes[symbol]); }
  void match(std::size_t length) {
    const auto [symbol, extra] = matchSymbol(length);
    add(codes[symbol]);
    add(extra);
    put({0, 1});  // the distance
  }

  /// Section 3.2.7. Every code length is sent as four bits.
  void header(const Lengths& lengths) {
    constexpr std::uint32_t kDistanceCodes = 2;  // one is used, but a code must be complete
    put({0b100, 3});                             // not final; dynamic codes
    put({kSymbols - 257, 5});
    put({kDistanceCodes - 1, 5});
    put({19 - 4, 4});
    for (int place = 0; place < 19; ++place) put({place < 3 ? 0U : 4U, 3});
    for (const std::uint8_t length : lengths) put(reversed(length, 4));
    for (std::uint32_t code = 0; code < kDistanceCodes; ++code) put(reversed(1, 4));
  }
  /// An empty stored block starts at a byte boundary.
  void align() {
    put({0, 3});
    put({0, (8 - pendingBits) % 8});
    put({0xFFFF0000, 32});
  }
};

}  // namespace

Blob deflateRuns(ByteSpan bytes) {
  Counter counter;
  tokenise(bytes, counter);
  counter.literal(kEndOfBlock);
  counter.literal(0);
  const Lengths lengths = limitedLengths(counter.total());
  const std::array<Code, kSymbols> codes = canonicalCodes(lengths);

  constexpr std::size_t kOverhead = 256;
  std::size_t size = 0;
  const Blob room = Blob::filled(2 * bytes.size() + kOverhead, [&](std::span<std::uint8_t> out) {
    Emitter emitter{codes, out.data()};
    emitter.header(lengths);
    tokenise(bytes, emitter);
    emitter.literal(kEndOfBlock);
    emitter.align();
    size = emitter.out - out.data();
  });
  return room.share(room.bytes().first(size));
}

}  // namespace bsp_to_glb
