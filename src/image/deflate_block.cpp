#include "bsp_to_glb/image/deflate_block.hpp"

#include "bsp_to_glb/core/vector_instructions.hpp"

namespace bsp_to_glb::deflate {
namespace {

/// The most that a code and its extra bits take.
constexpr std::uint32_t kEntryBits = kLongestCode + 13;

/// A code as the tables hold it: its length above `kEntryBits`, and its bits just below.
std::uint32_t entryOf(const Code& code) {
  return code.length << kEntryBits | code.bits << (kEntryBits - code.length);
}

Code withExtraBits(const Code& code, const Code& extra) {
  return {code.bits | extra.bits << code.length, code.length + extra.length};
}

/// Section 3.2.5: there are two symbols for each power of two.
std::uint32_t distanceSymbol(std::uint32_t distance) {
  const std::uint32_t extraBits = std::bit_width(distance - 1) - 2;
  return 2 * extraBits + ((distance - 1) >> extraBits);
}

/// Matches are so many that a sample of them gives as good a code.
void countMatches(std::span<const Token> tokens, std::size_t pixelBytes, Counts& lengths,
                  Counts& distances) {
  constexpr std::uint32_t kSamples = 2048;
  const std::uint32_t stride = static_cast<std::uint32_t>(tokens.size()) / kSamples | 1;
  if (stride > 1) {
    // What the sample misses needs a code too.
    std::fill(lengths.begin() + kEndOfBlock, lengths.end(), 1);
    std::fill_n(distances.begin(), kDistanceSymbols, 1);
  }
  for (std::size_t i = 0; i < tokens.size(); i += stride) {
    if (tokens[i].pixels >= Token::kFirstLiteral) continue;
    lengths[matchSymbol(tokens[i].pixels * pixelBytes).first] += stride;
    distances[distanceSymbol(tokens[i].distance)] += stride;
  }
}

/// Bits enter at the top of a word and move down. A rotated entry has its bits at the top and its
/// length at the bottom, so adding one takes no masking: the length is left as dirt in the lowest
/// five bits of the word, and the bits as dirt above the lowest byte of the count.
struct TopDownBits {
  static constexpr std::uint8_t kRoom = 64 - 5;

  std::uint8_t* out;
  std::uint64_t word;
  std::uint64_t count;

  static std::uint64_t rotated(std::uint32_t entry) {
    return std::rotr(std::uint64_t{entry}, kEntryBits);
  }
  void add(std::uint64_t code) {
    word = word >> (code & 63) | code;
    count += code;
  }
  /// The bits that do not fill a byte stay. There must be at least one bit.
  void flush() {
    const std::uint64_t bits = word >> (-count & 63);
    std::memcpy(out, &bits, sizeof(bits));
    out += (count & 63) / 8;
    count &= 7;
  }
};

BitWriter writeCodes(std::span<const Token> tokens, const std::uint32_t* firstCodes,
                     const std::uint32_t* secondCodes, const BitWriter& start) {
  TopDownBits bits{start.out, start.pending << 1 << (63 - start.pendingBits), start.pendingBits};
  const auto codesOf = [&](const Token& token) {
    return std::pair(TopDownBits::rotated(firstCodes[token.pixels]),
                     TopDownBits::rotated(secondCodes[token.distance]));
  };
  std::size_t i = 0;
  for (; i + 2 <= tokens.size(); i += 2) {
    const auto [first, second] = codesOf(tokens[i]);
    const auto [third, fourth] = codesOf(tokens[i + 1]);
    bits.add(first);
    bits.add(second);
    if (static_cast<std::uint8_t>(bits.count + third + fourth) > TopDownBits::kRoom) [[unlikely]]
      bits.flush();
    bits.add(third);
    bits.add(fourth);
    bits.flush();
  }
  if (i < tokens.size()) {
    bits.add(codesOf(tokens[i]).first);
    bits.add(codesOf(tokens[i]).second);
    bits.flush();
  }
  return {bits.out, bits.word >> 1 >> (63 - bits.count), static_cast<std::uint32_t>(bits.count)};
}

}  // namespace

BlockWriter::BlockWriter(std::size_t pixelBytes, Bytes& out)
    : pixelBytes_(pixelBytes),
      out_(out),
      firstCodes_(Token::kFirstLiteral + 256),
      secondCodes_(Token::kSecondLiteral + 256) {}

void BlockWriter::tabulate(const Codes& codes, const Codes& distanceCodes) {
  for (std::size_t byte = 0; byte < 256; ++byte)
    firstCodes_[Token::kFirstLiteral + byte] = secondCodes_[Token::kSecondLiteral + byte] =
        entryOf(codes[byte]);
  for (std::size_t pixels = 1; pixels * pixelBytes_ <= kLongestMatch; ++pixels) {
    const auto [symbol, extra] = matchSymbol(pixels * pixelBytes_);
    firstCodes_[pixels] = entryOf(withExtraBits(codes[symbol], extra));
  }
  for (std::uint32_t symbol = 2; symbol < kDistanceSymbols; ++symbol) {
    if (distanceCodes[symbol].length == 0) continue;
    const std::uint32_t extraBits = symbol / 2 - 1;
    const std::span entries(&secondCodes_[1 + ((2 + symbol % 2) << extraBits)], 1U << extraBits);
    std::uint32_t next = entryOf(withExtraBits(distanceCodes[symbol], {0, extraBits}));
    for (std::uint32_t& entry : entries) {
      entry = next;
      next += 1U << (kEntryBits - extraBits);
    }
  }
}

void BlockWriter::write(std::span<const Token> tokens, const Counts& literals, bool isFinal) {
  Counts counts = literals;
  counts[kEndOfBlock] = 1;
  Counts distanceCounts{1, 1};  // a code needs two symbols
  countMatches(tokens, pixelBytes_, counts, distanceCounts);
  const Lengths lengths = limitedLengths(counts);
  const Lengths distanceLengths = limitedLengths(distanceCounts);
  const Codes codes = canonicalCodes(lengths);
  tabulate(codes, canonicalCodes(distanceLengths));

  constexpr std::size_t kTokenBytes = 6;
  Blob::filled(2 * kHeaderBytes + kTokenBytes * tokens.size(), [&](std::span<std::uint8_t> room) {
    writer_.out = room.data();
    writer_ =
        startBlock(writer_, isFinal, lengths, ByteSpan(distanceLengths).first(kDistanceSymbols));
    withAvx2IfPresent(
        [&] { writer_ = writeCodes(tokens, firstCodes_.data(), secondCodes_.data(), writer_); });
    writer_.put(codes[kEndOfBlock]);
    if (isFinal) writer_.padToByte();
    out_.insert(out_.end(), room.data(), writer_.out);
  });
}

}  // namespace bsp_to_glb::deflate
