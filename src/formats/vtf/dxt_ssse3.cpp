// DXT1 and DXT5 with SSSE3. A block's four colours fill one register, and a byte shuffle then
// looks up a row of four pixels at once. The pixels equal those of dxt.cpp.

#include "bsp_to_glb/core/vector_instructions.hpp"
#include "bsp_to_glb/formats/vtf/blocks.hpp"

namespace bsp_to_glb::vtf {

#ifdef BSP_TO_GLB_X86
namespace {

/// For each byte of four 2-bit indices, the shuffle that picks those colours.
constexpr auto kRowShuffles = [] {
  std::array<std::array<std::uint8_t, 16>, 256> shuffles{};
  for (unsigned row = 0; row < 256; ++row) {
    for (unsigned byte = 0; byte < 16; ++byte)
      shuffles[row][byte] = static_cast<std::uint8_t>(4 * (row >> byte / 4 * 2 & 3) + byte % 4);
  }
  return shuffles;
}();

/// Four 16-bit lanes, twice.
__m128i perChannel(std::int16_t red, std::int16_t green, std::int16_t blue, std::int16_t alpha) {
  return _mm_setr_epi16(red, green, blue, alpha, red, green, blue, alpha);
}

/// For each 16-bit lane up to 13,000, the quotient rounded down.
template <int Divisor>
__m128i dividedBy(__m128i lanes) {
  return _mm_mulhi_epu16(lanes, _mm_set1_epi16(65536 / Divisor + 1));
}

template <bool IsDxt1>
BSP_TO_GLB_SSSE3 __m128i fourColours(const std::uint8_t* in) {
  const __m128i spread =
      _mm_shuffle_epi8(_mm_cvtsi32_si128(load<int>(in)),
                       _mm_setr_epi8(0, 1, 0, 1, 0, 1, 0, 1, 2, 3, 2, 3, 2, 3, 2, 3));
  // Each channel of RGB565 moves to the top of its lane. A product then repeats its bits to 8.
  const __m128i atTop = _mm_and_si128(_mm_mullo_epi16(spread, perChannel(1, 32, 2048, 0)),
                                      perChannel(~0x7FF, ~0x3FF, ~0x7FF, 0));
  const __m128i ends = _mm_or_si128(_mm_mulhi_epu16(atTop, perChannel(264, 260, 264, 0)),
                                    perChannel(0, 0, 0, IsDxt1 ? 255 : 0));
  const __m128i sum = _mm_add_epi16(ends, _mm_shuffle_epi32(ends, _MM_SHUFFLE(1, 0, 3, 2)));
  if (IsDxt1 && load<std::uint16_t>(in) <= load<std::uint16_t>(in + 2)) {
    const __m128i halfwayAndBlack = _mm_move_epi64(_mm_srli_epi16(sum, 1));
    return _mm_packus_epi16(ends, halfwayAndBlack);
  }
  return _mm_packus_epi16(ends, dividedBy<3>(_mm_add_epi16(sum, ends)));
}

/// The alpha of a DXT5 block's 16 pixels.
BSP_TO_GLB_SSSE3 __m128i sixteenAlphas(const std::uint8_t* in) {
  const __m128i block = loadVector(in);
  const __m128i ends = _mm_shuffle_epi8(block, _mm_set1_epi16(0x0100));
  __m128i levels;
  if (in[0] > in[1]) {
    const __m128i weights = _mm_setr_epi8(7, 0, 0, 7, 6, 1, 5, 2, 4, 3, 3, 4, 2, 5, 1, 6);
    levels = dividedBy<7>(_mm_maddubs_epi16(ends, weights));
  } else {
    const __m128i weights = _mm_setr_epi8(5, 0, 0, 5, 4, 1, 3, 2, 2, 3, 1, 4, 0, 0, 0, 0);
    levels = _mm_or_si128(dividedBy<5>(_mm_maddubs_epi16(ends, weights)),
                          _mm_setr_epi16(0, 0, 0, 0, 0, 0, 0, 255));
  }
  // Each lane takes the two bytes that hold its 3-bit index, and multiplies the index to the top.
  const __m128i firstPairs = _mm_setr_epi8(2, 3, 2, 3, 2, 3, 3, 4, 3, 4, 3, 4, 4, 5, 4, 5);
  const __m128i lastPairs = _mm_add_epi8(firstPairs, _mm_set1_epi8(3));
  const __m128i toTop =
      _mm_setr_epi16(1 << 13, 1 << 10, 1 << 7, 1 << 12, 1 << 9, 1 << 6, 1 << 11, 1 << 8);
  const __m128i indices = _mm_packus_epi16(
      _mm_srli_epi16(_mm_mullo_epi16(_mm_shuffle_epi8(block, firstPairs), toTop), 13),
      _mm_srli_epi16(_mm_mullo_epi16(_mm_shuffle_epi8(block, lastPairs), toTop), 13));
  return _mm_shuffle_epi8(_mm_packus_epi16(levels, levels), indices);
}

template <bool IsDxt1>
BSP_TO_GLB_SSSE3 void decodeWholeBlocks(const std::uint8_t* in, std::size_t width,
                                        std::size_t height, Rgba8* out) {
  // A shuffle gives zero where its index is negative.
  const __m128i toAlpha = _mm_setr_epi8(-1, -1, -1, 0, -1, -1, -1, 1, -1, -1, -1, 2, -1, -1, -1, 3);
  for (std::size_t y = 0; y < height; y += 4) {
    for (std::size_t x = 0; x < width; x += 4, in += 8) {
      __m128i alphas = _mm_setzero_si128();
      if constexpr (!IsDxt1) {
        alphas = sixteenAlphas(in);
        in += 8;
      }
      const __m128i colours = fourColours<IsDxt1>(in);
      for (std::size_t row = 0; row < 4; ++row) {
        __m128i pixels = _mm_shuffle_epi8(colours, loadVector(kRowShuffles[in[4 + row]].data()));
        if constexpr (!IsDxt1) {
          pixels = _mm_or_si128(pixels, _mm_shuffle_epi8(alphas, toAlpha));
          alphas = _mm_srli_si128(alphas, 4);
        }
        storeVector(out + (y + row) * width + x, pixels);
      }
    }
  }
}

}  // namespace
#endif

bool decodeDxtWithVectors([[maybe_unused]] bool isDxt1, [[maybe_unused]] const std::uint8_t* in,
                          [[maybe_unused]] std::size_t width, [[maybe_unused]] std::size_t height,
                          [[maybe_unused]] Rgba8* out) {
#ifdef BSP_TO_GLB_X86
  if (useSsse3() && width % 4 == 0 && height % 4 == 0) {
    const auto decodeAll = isDxt1 ? decodeWholeBlocks<true> : decodeWholeBlocks<false>;
    decodeAll(in, width, height, out);
    return true;
  }
#endif
  return false;
}

}  // namespace bsp_to_glb::vtf
