// LZ77 over pixels instead of bytes.
//
// A DXT block has at most four colours, and neighbouring blocks share theirs. So nearly every pixel
// of a decoded texture repeats the last one of its colour, which a small table remembers. Trying
// just that place compresses about as well as libdeflate's fastest level, which hashes every byte.
//
// A match is found for every pixel of a stretch before any is chosen. That is more work than
// looking only where the last match ends, but the processor can overlap it, and it needs no branch.
#include "bsp_to_glb/image/pixel_deflate.hpp"

#include <libdeflate.h>

#include "bsp_to_glb/core/vector_instructions.hpp"
#include "bsp_to_glb/image/deflate_block.hpp"

namespace bsp_to_glb {
namespace {

using namespace deflate;

template <class Word>
Word wordAt(const std::uint8_t* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof(word));
  return word;
}

constexpr std::uint32_t kCompared = 16;

/// Of `kCompared` bytes, a bit for each that is equal. Bits above the first clear one mean nothing.
std::uint16_t equalMask(const std::uint8_t* a, const std::uint8_t* b) {
#ifdef BSP_TO_GLB_X86
  return static_cast<std::uint16_t>(
      _mm_movemask_epi8(_mm_cmpeq_epi8(loadVector(a), loadVector(b))));
#else
  const auto equalOfEight = [&](std::size_t at) {
    return std::countr_zero(wordAt<std::uint64_t>(a + at) ^ wordAt<std::uint64_t>(b + at)) / 8;
  };
  return static_cast<std::uint16_t>(
      (1 << (equalOfEight(0) < 8 ? equalOfEight(0) : 8 + equalOfEight(8))) - 1);
#endif
}

#ifdef BSP_TO_GLB_X86
/// Returns how many pixels it has done.
BSP_TO_GLB_SSSE3 std::size_t dropAlphaByFours(const Rgba8* pixels, std::size_t count,
                                              std::uint8_t* out) {
  const __m128i colours = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1);
  std::size_t x = 0;
  for (; x + 4 <= count; x += 4)
    storeVector(out + 3 * x, _mm_shuffle_epi8(loadVector(pixels + x), colours));
  return x;
}
#endif

/// Writes up to four bytes too many.
void dropAlpha(const Rgba8* pixels, std::size_t count, std::uint8_t* out) {
  std::size_t x = 0;
#ifdef BSP_TO_GLB_X86
  if (useSsse3()) x = dropAlphaByFours(pixels, count, out);
#endif
  for (; x < count; ++x) std::memcpy(out + 3 * x, &pixels[x], sizeof(Rgba8));
}

/// The content of one deflate block.
struct TokenBlock {
  std::vector<Token> tokens;
  std::size_t size = 0;
  Counts literals{};
};

/// Turns rows into tokens. It keeps as many earlier rows as a match can reach.
template <std::uint32_t PixelBytes>
class PixelMatcher {
 public:
  explicit PixelMatcher(std::uint32_t width)
      : width_(width),
        lineBytes_(PixelBytes * width + 1),
        lines_(kKeptBytes + lineBytes_ + kSlack) {}

  /// zlib's checksum of the rows so far.
  std::uint32_t adler() const { return adler_; }

  /// The block must have room for two tokens for each pixel, and one more.
  void addRow(const Rgba8* pixels, TokenBlock& block) {
    if (end_ >= kKeptBytes) {
      const auto dropped = static_cast<std::uint32_t>(end_ - kWindow);
      end_ -= dropped;
      std::memmove(lines_.data(), &lines_[dropped], end_);
      for (std::uint32_t& offset : lastSeen_) offset -= std::min(offset, dropped);
    }
    std::uint8_t* line = &lines_[end_];
    line[0] = 0;
    if constexpr (PixelBytes == 3) {
      dropAlpha(pixels, width_, line + 1);
    } else {
      std::memcpy(line + 1, pixels, lineBytes_ - 1);
    }
    // Comparisons read on beyond the row, so what is there must not depend on the processor.
    std::fill_n(line + lineBytes_, kSlack, 0);
    adler_ = libdeflate_adler32(adler_, line, lineBytes_);
    block.tokens[block.size++] = {.pixels = Token::kFirstLiteral};  // PNG's filter byte, a zero
    ++block.literals[0];
    for (std::size_t x = 0; x < width_;) {
      const Token repeat = longestOfRunAndAbove(x);
      if (repeat.pixels >= kFlatPixels) {
        block.tokens[block.size++] = repeat;
        x += repeat.pixels;
      } else {
        x = addStretch(x, block);
      }
    }
    end_ += lineBytes_;
  }

 private:
  static constexpr std::size_t kKeptBytes = 6 * kWindow;
  static constexpr unsigned kHashBits = 12;
  /// Matches are found for this many pixels before any is chosen.
  static constexpr std::size_t kStretchPixels = 32;
  /// A repeat of this many pixels is taken without a look at the table.
  static constexpr std::size_t kFlatPixels = 8;
  /// A stretch may overhang the row.
  static constexpr std::size_t kSlack = kStretchPixels * PixelBytes + kCompared;

  using Stretch = std::array<Token, kStretchPixels>;

  static std::uint32_t hashOf(const std::uint8_t* pixel) {
    // The shift drops the byte that follows an RGB pixel.
    constexpr std::uint32_t kFactor = 0x9E3779B1U << (32 - 8 * PixelBytes);
    return wordAt<std::uint32_t>(pixel) * kFactor >> (32 - kHashBits);
  }

  std::size_t offsetOf(std::size_t x) const { return end_ + 1 + x * PixelBytes; }
  std::size_t farthestFrom(std::size_t x) const { return std::min(end_ + x * PixelBytes, kWindow); }

  /// The whole match at this distance, which may be of no pixels.
  Token followed(std::size_t x, std::size_t distance) const {
    if (distance > farthestFrom(x)) return {};
    const std::uint8_t* here = &lines_[offsetOf(x)];
    const std::size_t most = std::min((width_ - x) * PixelBytes, kLongestMatch);
    std::size_t bytes = 0;
    // Adding a constant, and not the count, lets the next comparison start early.
    while (bytes + kCompared < most && equalMask(here + bytes, here + bytes - distance) == 0xFFFF)
      bytes += kCompared;
    bytes =
        std::min(bytes + std::countr_one(equalMask(here + bytes, here + bytes - distance)), most);
    return {.pixels = static_cast<std::uint16_t>(bytes / PixelBytes),
            .distance = static_cast<std::uint16_t>(distance)};
  }

  Token longerOf(Token match, std::size_t x, std::size_t distance) const {
    if (match.pixels == kLongestMatch / PixelBytes || distance == match.distance) return match;
    const Token other = followed(x, distance);
    return other.pixels > match.pixels ? other : match;
  }

  Token longestOfRunAndAbove(std::size_t x) const {
    return longerOf(followed(x, PixelBytes), x, lineBytes_);
  }

  /// For each pixel, the match with the last of its colour. The table has collisions and goes
  /// stale, which is harmless since the bytes are compared. A match of no pixels needs a second
  /// look: it is either none, with a distance of 0, or perhaps longer than `kCompared` bytes.
  void findMatches(std::size_t x, std::size_t count, Stretch& matches) {
    const std::uint8_t* const lines = lines_.data();
    const auto start = static_cast<std::uint32_t>(offsetOf(x));

    for (std::size_t first = 0; first < count; first += 8) {
#pragma GCC unroll 8
      for (std::size_t next = 0; next < 8; ++next) {
        const std::size_t i = first + next;
        const std::size_t at = start + i * PixelBytes;
        sources_[i] = std::exchange(lastSeen_[hashOf(lines + at)], static_cast<std::uint32_t>(at));
        masks_[i] = equalMask(lines + at, lines + sources_[i]);
      }
    }
    // This loop is written so that it vectorises.
    const auto farthest = static_cast<int>(farthestFrom(x));
    for (std::uint32_t i = 0; i < kStretchPixels; ++i) {
      const auto distance = static_cast<int>(start + i * PixelBytes - sources_[i]);
      const std::uint16_t mask = masks_[i];
      std::uint16_t pixels = 0;
#pragma GCC unroll 5
      for (std::uint32_t bytes = PixelBytes; bytes <= kCompared; bytes += PixelBytes) {
        const auto bits = static_cast<std::uint16_t>((1U << bytes) - 1);
        pixels = static_cast<std::uint16_t>(pixels + ((mask & bits) == bits));
      }
      const bool isMatch =
          (pixels != 0) & (distance >= static_cast<int>(PixelBytes)) & (distance <= farthest);
      matches[i].distance = isMatch ? static_cast<std::uint16_t>(distance) : 0;
      matches[i].pixels = (isMatch & (pixels != kCompared / PixelBytes)) ? pixels : 0;
    }
  }

  /// Spells a pixel out as two tokens.
  void putLiteral(std::size_t x, Token* tokens, Counts& literals) const {
    const std::uint8_t* bytes = &lines_[offsetOf(x)];
    const auto index = [&](std::uint16_t base, std::size_t i) {
      if (i == PixelBytes) return std::uint16_t{0};
      ++literals[bytes[i]];
      return static_cast<std::uint16_t>(base + bytes[i]);
    };
    tokens[0] = {index(Token::kFirstLiteral, 0), index(Token::kSecondLiteral, 1)};
    tokens[1] = {index(Token::kFirstLiteral, 2), index(Token::kSecondLiteral, 3)};
  }

  /// Returns where its last token ends.
  std::size_t addStretch(const std::size_t start, TokenBlock& block) {
    const std::size_t left = width_ - start;
    const std::size_t count = std::min(kStretchPixels, left);
    Stretch matches;
    findMatches(start, count, matches);

    Token* token = &block.tokens[block.size];
    std::size_t i = 0;
    while (i < count) {
      if (matches[i].pixels == 0) [[unlikely]] {
        const std::size_t x = start + i;
        if (matches[i].distance == 0) {
          putLiteral(x, token, block.literals);
          token += 2;
          ++i;
          continue;
        }
        matches[i] = longerOf(followed(x, matches[i].distance), x, lineBytes_);
      }
      const std::size_t pixels = matches[i].pixels;
      *token++ = matches[i];
      i += pixels;
    }
    // The last match may have run on into whatever follows the row.
    const std::size_t excess = i - std::min(i, left);
    token[-1].pixels = static_cast<std::uint16_t>(token[-1].pixels - excess);
    block.size = token - block.tokens.data();
    return start + i - excess;
  }

  std::uint32_t width_;
  std::uint32_t lineBytes_;
  Bytes lines_;
  std::size_t end_ = 0;  // of the rows before the present one

  std::uint32_t adler_ = 1;
  /// By the hash of a colour, where in `lines_` it was last seen.
  std::array<std::uint32_t, 1U << kHashBits> lastSeen_{};
  /// For each pixel of a stretch, the offset of its candidate, and which bytes equal those there.
  std::array<std::uint32_t, kStretchPixels> sources_{};
  std::array<std::uint16_t, kStretchPixels> masks_{};
};

template <std::uint32_t PixelBytes>
void deflateRows(const Image& image, Bytes& out) {
  constexpr std::size_t kBlockTokens = 48 * 1024;
  const std::size_t rowTokens = 2 * std::size_t{image.width} + 1;
  TokenBlock block{
      .tokens = std::vector<Token>(std::min(kBlockTokens + rowTokens, rowTokens * image.height))};
  PixelMatcher<PixelBytes> matcher(image.width);
  BlockWriter writer(PixelBytes, out);

  out.insert(out.end(), {0x78, 0x01});
  for (std::uint32_t y = 0; y < image.height; ++y) {
    withAvx2IfPresent([&] { matcher.addRow(&image.at(0, y), block); });
    const bool isFinal = y + 1 == image.height;
    if (block.size < kBlockTokens && !isFinal) continue;
    writer.write(std::span(block.tokens).first(block.size), block.literals, isFinal);
    block.size = 0;
    block.literals = {};
  }
  for (const int shift : {24, 16, 8, 0})
    out.push_back(static_cast<std::uint8_t>(matcher.adler() >> shift));
}

}  // namespace

void deflatePixels(const Image& image, PngChannels channels, Bytes& out) {
  if (channels == PngChannels::Rgb) {
    deflateRows<3>(image, out);
  } else {
    deflateRows<4>(image, out);
  }
}

}  // namespace bsp_to_glb
