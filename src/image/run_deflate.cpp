#include "bsp_to_glb/image/run_deflate.hpp"

#include <functional>

#include "bsp_to_glb/core/vector_instructions.hpp"
#include "bsp_to_glb/image/deflate_codes.hpp"

namespace bsp_to_glb {
namespace {

using namespace deflate;

constexpr std::size_t kWord = 8;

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

struct Emitter : BitWriter {
  const Codes& codes;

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

  /// An empty stored block starts at a byte boundary.
  void align() {
    put({0, 3});
    padToByte();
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
  const Codes codes = canonicalCodes(lengths);

  constexpr std::size_t kOverhead = 256;
  std::size_t size = 0;
  const Blob room = Blob::filled(2 * bytes.size() + kOverhead, [&](std::span<std::uint8_t> out) {
    constexpr std::array<std::uint8_t, 2> kDistanceLengths{
        1, 1};  // one is used, but a code must be complete
    Emitter emitter{startBlock({out.data()}, /*isFinal=*/false, lengths, kDistanceLengths), codes};
    withAvx2IfPresent([&] {
      Emitter local = emitter;  // whose address is not taken, so it stays in registers
      tokenise(bytes, local);
      static_cast<BitWriter&>(emitter) = local;
    });
    emitter.literal(kEndOfBlock);
    emitter.align();
    size = emitter.out - out.data();
  });
  return room.share(room.bytes().first(size));
}

}  // namespace bsp_to_glb
