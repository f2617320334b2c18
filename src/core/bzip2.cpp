// A bzip2 stream is a four-byte header, independent blocks, and an end that holds a checksum of the
// blocks' checksums. Nothing gives a block's length, and blocks are not aligned to bytes, but each
// starts with a 48-bit marker. So we search for the markers, and decode the blocks side by side.
// Whenever that fails, libbz2 reads the file from its start, and has the last word.
#include "bsp_to_glb/core/bzip2.hpp"

#include <array>
#include <bit>
#include <mutex>

#include <bzlib.h>

#include "bsp_to_glb/core/bzip2_block.hpp"
#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb {
namespace {

constexpr std::uint64_t kBlockMarker = 0x314159265359;
constexpr std::uint64_t kEndMarker = 0x177245385090;
constexpr unsigned kMarkerBits = 48;
constexpr unsigned kChecksumBits = 32;
constexpr std::size_t kStreamHeaderBytes = 4;
constexpr std::size_t kFewBlocks = 64;

/// Appends the first stream of `input` to `out`, and returns what follows it.
ByteSpan appendBzip2Stream(ByteSpan input, std::size_t limit, Bytes& out) {
  bz_stream stream{};

  if (BZ2_bzDecompressInit(&stream, 0, 0) != BZ_OK) throw std::bad_alloc();
  const std::unique_ptr<bz_stream, decltype(&BZ2_bzDecompressEnd)> end(&stream,
                                                                       BZ2_bzDecompressEnd);
  stream.next_in = const_cast<char*>(asText(input).data());
  stream.avail_in = static_cast<unsigned>(input.size());
  for (int status = BZ_OK; status != BZ_STREAM_END;) {
    constexpr unsigned kStep = 64 * kKiB;
    out.resize(out.size() + kStep);
    stream.next_out = reinterpret_cast<char*>(&out[out.size() - kStep]);
    stream.avail_out = kStep;
    status = BZ2_bzDecompress(&stream);
    out.resize(out.size() - stream.avail_out);
    if (status == BZ_MEM_ERROR) throw std::bad_alloc();
    if (status == BZ_OK && stream.avail_out != 0) fail("the bzip2 data is cut short");
    if (status != BZ_OK && status != BZ_STREAM_END) fail("the bzip2 data is damaged");
    if (out.size() > limit) fail("it unpacks to more than the limit of {} MiB", limit / kMiB);
  }
  return input.last(stream.avail_in);
}

/// Maps shrink three to six times. Reserved pages cost nothing until they are written.
Bytes roomToUnpack(std::size_t packedBytes, std::size_t limit) {
  Bytes out;
  out.reserve(std::min(limit, packedBytes * 8));
  return out;
}

/// The positions, in bits and in order, of all markers that start in these bytes.
std::vector<std::size_t> findMarkers(ByteSpan file, std::size_t begin, std::size_t end) {
  // Whichever bit of a byte a marker starts at, it fills the next two. These tables give, for each
  // value of those, the starting bits that remain possible.
  static constexpr auto kPossible = [] {
    std::array<std::array<std::uint8_t, 256>, 2> possible{};
    for (const std::uint64_t marker : {kBlockMarker, kEndMarker}) {
      for (unsigned bit = 0; bit < 8; ++bit) {
        possible[0][marker >> (32 + bit) & 255] |= static_cast<std::uint8_t>(1U << bit);
        possible[1][marker >> (24 + bit) & 255] |= static_cast<std::uint8_t>(1U << bit);
      }
    }
    return possible;
  }();
  std::vector<std::size_t> found;
  for (std::size_t at = begin; at < end && at + 2 < file.size(); ++at) {
    for (unsigned bits = kPossible[0][file[at + 1]] & kPossible[1][file[at + 2]]; bits != 0;
         bits &= bits - 1) {
      const std::size_t bit = 8 * at + std::countr_zero(bits);
      const std::uint64_t marker = bitsAt(file, bit, kMarkerBits);
      if (marker == kBlockMarker || marker == kEndMarker) found.push_back(bit);
    }
  }
  return found;
}

std::vector<std::size_t> findAllMarkers(ByteSpan file, ThreadPool& pool) {
  constexpr std::size_t kPart = 256 * kKiB;
  std::vector<std::vector<std::size_t>> parts(file.size() / kPart + 1);
  pool.forEach(parts.size(),
               [&](std::size_t i) { parts[i] = findMarkers(file, i * kPart, (i + 1) * kPart); });
  std::vector<std::size_t> all;
  for (const std::vector<std::size_t>& part : parts)
    all.insert(all.end(), part.begin(), part.end());
  return all;
}

/// Throws unless the markers make whole streams whose checksums add up.
std::vector<Bzip2Block> splitIntoBlocks(ByteSpan file, const std::vector<std::size_t>& markers) {
  std::vector<Bzip2Block> blocks;
  auto marker = markers.begin();
  std::size_t start = 0;
  do {
    if (marker == markers.end() || *marker != 8 * (start + kStreamHeaderBytes))
      fail("no marker follows the header");
    const ByteSpan header = file.subspan(start, kStreamHeaderBytes);
    if (!asText(header).starts_with("BZh") || header[3] < '1' || header[3] > '9')
      fail("the header is damaged");
    const auto checksumAfter = [&](std::size_t bit) {
      return static_cast<std::uint32_t>(bitsAt(file, bit + kMarkerBits, kChecksumBits));
    };
    std::uint32_t combined = 0;
    for (; bitsAt(file, *marker, kMarkerBits) == kBlockMarker; ++marker) {
      if (marker + 1 == markers.end()) fail("the stream has no end");
      blocks.push_back({.firstBit = *marker + kMarkerBits + kChecksumBits,
                        .endBit = *(marker + 1),
                        .capacity = std::size_t{100'000} * (header[3] - '0'),
                        .checksum = checksumAfter(*marker)});
      combined = std::rotl(combined, 1) ^ blocks.back().checksum;
    }
    start = (*marker + kMarkerBits + kChecksumBits + 7) / 8;
    if (start > file.size() || combined != checksumAfter(*marker)) fail("the checksums disagree");
    ++marker;
  } while (asText(file.subspan(start)).starts_with("BZh"));
  return blocks;
}

/// Joins pieces in order as they arrive, so that only a few are ever held twice.
class PieceJoiner {
 public:
  PieceJoiner(std::size_t count, Bytes room, std::size_t limit)
      : waiting_(count), whole_(std::move(room)), left_(limit) {}

  void add(std::size_t index, Bytes piece) {
    const std::lock_guard lock(mutex_);
    if (piece.size() > left_) fail("the blocks are over the limit");
    left_ -= piece.size();
    waiting_[index] = std::move(piece);
    for (; next_ < waiting_.size() && waiting_[next_]; ++next_) {
      whole_.insert(whole_.end(), waiting_[next_]->begin(), waiting_[next_]->end());
      waiting_[next_].reset();
    }
  }
  Bytes take() { return std::move(whole_); }

 private:
  std::mutex mutex_;
  std::vector<std::optional<Bytes>> waiting_;
  std::size_t next_ = 0;
  Bytes whole_;
  std::size_t left_;
};

}  // namespace

std::optional<Blob> decodeBzip2Blocks(ByteSpan file, std::size_t limit, ThreadPool& pool) {
  try {
    const std::vector<Bzip2Block> blocks = splitIntoBlocks(file, findAllMarkers(file, pool));
    // Each block costs the clearing of its capacity, however little it holds.
    if (blocks.size() > kFewBlocks + file.size() / kKiB) return std::nullopt;
    PieceJoiner joiner(blocks.size(), roomToUnpack(file.size(), limit), limit);
    pool.forEach(blocks.size(), [&](std::size_t index) {
      joiner.add(index, decodeBzip2Block(file, blocks[index]));
    });
    return Blob(joiner.take());
  } catch (const Error&) {
    return std::nullopt;
  }
}

Blob decodeBzip2(ByteSpan file, std::size_t limit, ThreadPool* pool) {
  if (file.size() > limit) fail("it is larger than the limit of {} MiB", limit / kMiB);
  ThreadPool alone(1);
  if (std::optional<Blob> whole = decodeBzip2Blocks(file, limit, pool != nullptr ? *pool : alone))
    return std::move(*whole);
  return decodeBzip2InOrder(file, limit);
}

Blob decodeBzip2InOrder(ByteSpan file, std::size_t limit) {
  Bytes out = roomToUnpack(file.size(), limit);
  do {
    file = appendBzip2Stream(file, limit, out);
  } while (asText(file).starts_with("BZh"));
  return Blob(std::move(out));
}

}  // namespace bsp_to_glb
