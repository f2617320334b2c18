// One block of bzip2. Its encoder counted runs, applied the Burrows-Wheeler transform, replaced
// each byte by its rank among the recent ones (move to front), counted runs of rank 0, and gave the
// result Huffman codes.
//
// libbz2 spends most of its time waiting for memory, as it undoes the transform by following one
// chain of indices through megabytes. Here several stretches of the chain are followed at once.
#include "bsp_to_glb/core/bzip2_block.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb {
namespace {

void requireSoundBlock(bool isSound) {
  if (!isSound) fail("the bzip2 block is damaged");
}

std::uint32_t bigEndianAt(const std::uint8_t* bytes) {
  return std::uint32_t{bytes[0]} << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/// Reads a file's bits, highest first. Beyond its end they are zeros.
class Bzip2Bits {
 public:
  Bzip2Bits(ByteSpan file, std::size_t bit) : file_(file), next_(bit / 8) { take(bit % 8); }

  /// Up to 32 bits.
  std::uint32_t peek(unsigned count) {
    if (held_ < 32) {
      const std::uint64_t word =
          next_ + 4 <= file_.size() ? bigEndianAt(&file_[next_]) : bitsAt(file_, 8 * next_, 32);
      bits_ |= word << (32 - held_);
      held_ += 32;
      next_ += 4;
    }
    return static_cast<std::uint32_t>(bits_ >> 32 >> (32 - count));
  }
  void skip(unsigned count) {
    bits_ <<= count;
    held_ -= count;
  }
  std::uint32_t take(unsigned count) {
    const std::uint32_t value = peek(count);
    skip(count);
    return value;
  }
  std::size_t position() const { return 8 * next_ - held_; }

 private:
  ByteSpan file_;
  std::size_t next_;
  std::uint64_t bits_ = 0;
  unsigned held_ = 0;
};

/// A canonical Huffman code. Short codes are looked up, and long ones searched for by length.
class Bzip2Code {
 public:
  /// Each length is stored as steps up and down from the one before.
  Bzip2Code(Bzip2Bits& bits, std::size_t symbolCount) {
    std::vector<unsigned> lengths;
    for (unsigned length = bits.take(5); lengths.size() < symbolCount;) {
      requireSoundBlock(length >= 1 && length <= kLongest);
      if (bits.take(1) == 0) {
        lengths.push_back(length);
      } else {
        length = bits.take(1) == 0 ? length + 1 : length - 1;
      }
    }
    std::uint32_t next = 0;  // a code, padded to `kLongest` bits
    for (unsigned length = 1; length <= kLongest; ++length) {
      firstSymbol_[length] = static_cast<std::uint32_t>(symbols_.size());
      const std::uint32_t step = 1U << (kLongest - length);
      for (std::size_t symbol = 0; symbol < symbolCount; ++symbol) {
        if (lengths[symbol] != length) continue;
        requireSoundBlock(next + step <= 1U << kLongest);
        symbols_.push_back(static_cast<std::uint16_t>(symbol));
        std::fill_n(short_.begin() + (next >> kUnseen), step >> kUnseen,
                    static_cast<std::uint16_t>(symbol << 4 | length));
        next += step;
      }
      ends_[length] = next;
    }
  }

  unsigned read(Bzip2Bits& bits) const {
    const std::uint32_t ahead = bits.peek(kLongest);
    if (const unsigned entry = short_[ahead >> kUnseen]) {
      bits.skip(entry & 15);
      return entry >> 4;
    }
    unsigned length = kShortBits + 1;
    while (length <= kLongest && ahead >= ends_[length]) ++length;
    requireSoundBlock(length <= kLongest);
    bits.skip(length);
    return symbols_[firstSymbol_[length] + ((ahead - ends_[length - 1]) >> (kLongest - length))];
  }

 private:
  static constexpr unsigned kLongest = 20;
  static constexpr unsigned kShortBits = 10;
  static constexpr unsigned kUnseen = kLongest - kShortBits;

  std::array<std::uint16_t, 1U << kShortBits> short_{};  // a symbol above its length, or 0
  std::array<std::uint32_t, kLongest + 1> ends_{};
  std::array<std::uint32_t, kLongest + 1> firstSymbol_{};
  std::vector<std::uint16_t> symbols_;
};

/// A mask of the ranges of 16 that are in use, and then a mask for each of those.
Bytes readBytesInUse(Bzip2Bits& bits) {
  Bytes inUse;
  const std::uint32_t ranges = bits.take(16);
  for (unsigned range = 0; range < 16; ++range) {
    const std::uint32_t mask = (ranges >> (15 - range) & 1) != 0 ? bits.take(16) : 0;
    for (unsigned i = 0; i < 16; ++i) {
      if ((mask >> (15 - i) & 1) != 0) inUse.push_back(static_cast<std::uint8_t>(16 * range + i));
    }
  }
  requireSoundBlock(!inUse.empty());
  return inUse;
}

std::uint8_t moveToFront(std::uint8_t* recent, std::size_t rank) {
  const std::uint8_t value = recent[rank];
  std::memmove(recent + 1, recent, rank);
  return recent[0] = value;
}

/// Which code each group of 50 symbols uses.
Bytes readSelectors(Bzip2Bits& bits, std::size_t codeCount) {
  constexpr std::size_t kMostSelectors = 18002;
  Bytes selectors(bits.take(15));
  requireSoundBlock(codeCount >= 2 && codeCount <= 6 && selectors.size() <= kMostSelectors);
  std::array<std::uint8_t, 6> recent{0, 1, 2, 3, 4, 5};
  for (std::uint8_t& selector : selectors) {
    std::size_t rank = 0;
    while (bits.take(1) != 0) requireSoundBlock(++rank < codeCount);
    selector = moveToFront(recent.data(), rank);
  }
  return selectors;
}

/// The last column of the sorted rotations of the text, which is what the transform gives.
Bytes readLastColumn(Bzip2Bits& source, std::size_t capacity) {
  constexpr std::size_t kGroup = 50;
  Bytes recent = readBytesInUse(source);
  const std::size_t endSymbol = recent.size() + 1;
  const std::size_t codeCount = source.take(3);
  const Bytes selectors = readSelectors(source, codeCount);
  std::vector<Bzip2Code> codes;
  while (codes.size() < codeCount) codes.emplace_back(source, endSymbol + 1);

  Bzip2Bits bits = source;  // a copy whose address is never taken stays in registers
  constexpr std::size_t kShortRun = 16;
  Bytes column(capacity + kShortRun);
  std::uint8_t* const front = recent.data();
  std::uint8_t* out = column.data();
  const std::uint8_t* const end = out + capacity;
  // Symbols 0 and 1 are the digits 1 and 2 of a run's length in base 2, lowest first.
  std::size_t digitValue = 1;
  for (const std::uint8_t selector : selectors) {
    const Bzip2Code& code = codes[selector];
    for (std::size_t i = 0; i < kGroup; ++i) {
      const unsigned symbol = code.read(bits);
      if (symbol < 2) {
        const std::size_t count = digitValue << symbol;
        requireSoundBlock(count <= static_cast<std::size_t>(end - out));
        std::memset(out, *front, kShortRun);
        if (count > kShortRun) std::memset(out, *front, count);
        out += count;
        digitValue *= 2;
      } else if (symbol == endSymbol) {
        source = bits;
        column.resize(out - column.data());
        return column;
      } else {
        requireSoundBlock(out != end);
        *out++ = moveToFront(front, symbol - 1);
        digitValue = 1;
      }
    }
  }
  fail("the bzip2 block has no end");
}

/// For each row of the sorted rotations, its first byte, and above that the row that starts with
/// the text's next byte.
std::vector<std::uint32_t> linkRows(const Bytes& column) {
  // Parts of the column take turns, so that in a run no count waits for the one before it.
  constexpr std::size_t kParts = 4;
  const std::size_t partSize = column.size() / kParts;
  const auto forEachRow = [&](auto&& visit) {
    for (std::size_t i = 0; i < partSize; ++i) {
#pragma GCC unroll 4
      for (std::size_t part = 0; part < kParts; ++part) visit(part, part * partSize + i);
    }
    for (std::size_t row = kParts * partSize; row < column.size(); ++row) visit(kParts - 1, row);
  };
  std::array<std::uint32_t, 256 * kParts> places{};
  forEachRow([&](std::size_t part, std::size_t row) { ++places[column[row] * kParts + part]; });
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
  std::vector<std::uint32_t> links(column.size());
  forEachRow([&](std::size_t part, std::size_t row) {
    links[places[column[row] * kParts + part]++] =
        static_cast<std::uint32_t>(row << 8 | column[row]);
  });
  return links;
}

/// Replaces the column with the text. Every 1,024th row, counted from the origin, starts a stretch
/// that ends where the chain meets another such row. Lanes walk the stretches in any order, and
/// they are put in order afterwards.
void undoTransform(Bytes& column, std::uint32_t origin) {
  constexpr std::uint32_t kSpacing = 1024;
  constexpr std::size_t kLanes = 8;
  struct Stretch {
    const std::uint8_t* begin = nullptr;
    const std::uint8_t* end = nullptr;
    std::size_t next = 0;
  };
  struct Lane {
    std::uint32_t row = 0;
    std::uint32_t stretch = 0;
    std::uint8_t* out = nullptr;
  };
  const std::vector<std::uint32_t> links = linkRows(column);
  const std::uint32_t phase = origin % kSpacing;
  std::vector<Stretch> stretches((links.size() - phase + kSpacing - 1) / kSpacing);
  // No row is visited twice, but one lane might visit them all. Pages that it does not reach cost
  // nothing.
  const std::unique_ptr<std::uint8_t[]> room(new std::uint8_t[kLanes * links.size()]);
  std::uint32_t started = 0;
  const auto startStretch = [&](std::uint8_t* out) {
    stretches[started].begin = out;
    const Lane lane{started * kSpacing + phase, started, out};
    ++started;
    return lane;
  };
  std::array<Lane, kLanes> lanes;
  std::size_t busy = std::min(kLanes, stretches.size());
  for (std::size_t i = 0; i < busy; ++i) lanes[i] = startStretch(&room[i * links.size()]);
  const std::uint32_t* const table = links.data();
  while (busy > 0) {
    for (std::size_t i = 0; i < busy; ++i) {
      Lane& lane = lanes[i];
      const std::uint32_t link = table[lane.row];
      lane.row = link >> 8;
      *lane.out++ = static_cast<std::uint8_t>(link);
      if ((link >> 8) % kSpacing != phase) continue;
      stretches[lane.stretch].end = lane.out;
      stretches[lane.stretch].next = lane.row / kSpacing;
      lane = started < stretches.size() ? startStretch(lane.out) : lanes[--busy];
    }
  }
  // A text that repeats itself goes round a shorter chain several times.
  for (std::size_t done = 0, at = origin / kSpacing; done < column.size();
       at = stretches[at].next) {
    const auto count =
        std::min<std::size_t>(stretches[at].end - stretches[at].begin, column.size() - done);
    std::memcpy(&column[done], stretches[at].begin, count);
    done += count;
  }
}

/// Four equal bytes are followed by a count of further ones.
Bytes spellOutRuns(const Bytes& text) {
  Bytes out;
  out.reserve(2 * text.size());
  const std::uint8_t* copied = text.data();
  const std::uint8_t* const end = copied + text.size();
  for (const std::uint8_t* at = copied; end - at >= 4;) {
    if (bigEndianAt(at) != *at * 0x01010101U) {
      ++at;
      continue;
    }
    requireSoundBlock(end - at > 4);
    out.insert(out.end(), copied, at);
    out.insert(out.end(), std::size_t{4} + at[4], *at);
    at += 5;
    copied = at;
  }
  out.insert(out.end(), copied, end);
  return out;
}

/// CRC-32 with the highest bit first, which libdeflate lacks, eight bytes at a time.
std::uint32_t bzip2Checksum(ByteSpan bytes) {
  static constexpr auto kTables = [] {
    std::array<std::array<std::uint32_t, 256>, 8> tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      std::uint32_t crc = byte << 24;
      for (auto& table : tables) {
        for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ (crc >> 31) * 0x04C11DB7;
        table[byte] = crc;
      }
    }
    return tables;
  }();
  std::uint32_t crc = UINT32_MAX;
  for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
    const std::uint32_t first = crc ^ bigEndianAt(bytes.data());
    crc = kTables[3][bytes[4]] ^ kTables[2][bytes[5]] ^ kTables[1][bytes[6]] ^
          kTables[0][bytes[7]] ^ kTables[7][first >> 24] ^ kTables[6][first >> 16 & 255] ^
          kTables[5][first >> 8 & 255] ^ kTables[4][first & 255];
  }
  for (const std::uint8_t byte : bytes) crc = crc << 8 ^ kTables[0][crc >> 24 ^ byte];
  return ~crc;
}

}  // namespace

std::uint64_t bitsAt(ByteSpan file, std::size_t bit, unsigned count) {
  std::uint64_t word = 0;
  for (std::size_t at = bit / 8; at < bit / 8 + 8; ++at)
    word = word << 8 | (at < file.size() ? file[at] : 0);
  return word << bit % 8 >> (64 - count);
}

Bytes decodeBzip2Block(ByteSpan file, const Bzip2Block& block) {
  Bzip2Bits bits(file, block.firstBit);
  if (bits.take(1) != 0) fail("the block is randomised, as only the first releases of bzip2 did");
  const std::uint32_t origin = bits.take(24);
  Bytes text = readLastColumn(bits, block.capacity);
  requireSoundBlock(bits.position() == block.endBit && origin < text.size());
  undoTransform(text, origin);
  Bytes content = spellOutRuns(text);
  requireSoundBlock(bzip2Checksum(content) == block.checksum);
  return content;
}

}  // namespace bsp_to_glb
