// BC7 and BC6H blocks. The tables are those of Khronos's ARB_texture_compression_bptc.

#include <bit>
#include <cstdlib>

#include <glm/vec4.hpp>

#include "bsp_to_glb/formats/vtf/blocks.hpp"

namespace bsp_to_glb::vtf {
namespace {

/// Table P2: bit i is the subset of pixel i.
constexpr std::array<std::uint16_t, 64> kTwoSubsets{
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80,
    0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310,
    0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA,
    0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC,
    0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6,
    0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};

/// Table P3: bits 2i and 2i + 1 are the subset of pixel i.
constexpr std::array<std::uint32_t, 64> kThreeSubsets{
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};

// Tables A2, A3a and A3b: the pixel of each later subset whose index lacks its top bit.
constexpr std::array<std::uint8_t, 64> kSecondOfTwo{
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15};
constexpr std::array<std::uint8_t, 64> kSecondOfThree{
    3,  3,  15, 15, 8, 3,  15, 15, 8,  8,  6, 6,  6, 5,  3, 3,  3,  3,  8,  15, 3,  3,
    6,  10, 5,  8,  8, 6,  8,  5,  15, 15, 8, 15, 3, 5,  6, 10, 8,  15, 15, 3,  15, 5,
    15, 15, 15, 15, 3, 15, 5,  5,  5,  8,  5, 10, 5, 10, 8, 13, 15, 12, 3,  3};
constexpr std::array<std::uint8_t, 64> kThirdOfThree{
    15, 8, 8, 3,  15, 15, 3,  8,  15, 15, 15, 15, 15, 15, 15, 8,  15, 8,  15, 3,  15, 8,
    15, 8, 3, 15, 6,  10, 15, 15, 10, 8,  15, 3,  15, 10, 10, 8,  9,  10, 6,  15, 8,  15,
    3,  6, 6, 8,  15, 3,  15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 3,  15, 15, 8};

/// The second end point's share, in 64ths, for indices of 2, 3 and 4 bits.
constexpr std::array<std::array<std::uint8_t, 16>, 3> kWeights{{
    {0, 21, 43, 64},
    {0, 9, 18, 27, 37, 46, 55, 64},
    {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
}};

/// A block's 128 bits, lowest first.
class BitReader {
 public:
  explicit BitReader(const std::uint8_t* in)
      : low_(load<std::uint64_t>(in)), high_(load<std::uint64_t>(in + 8)) {}

  /// `count` runs from 0 to 16.
  int take(int count) {
    const auto bits = static_cast<int>(low_ & ((1U << count) - 1));
    low_ = low_ >> count | high_ << 1 << (63 - count);
    high_ >>= count;
    return bits;
  }

 private:
  std::uint64_t low_;
  std::uint64_t high_;
};

/// How a block's pixels are divided among pairs of end points.
struct Partition {
  int subsets = 1;
  int number = 0;

  unsigned subsetOf(unsigned pixel) const {
    if (subsets == 2) return kTwoSubsets[number] >> pixel & 1U;
    return subsets == 3 ? kThreeSubsets[number] >> 2 * pixel & 3U : 0;
  }
  unsigned anchorMask() const {
    if (subsets == 2) return 1U | 1U << kSecondOfTwo[number];
    return subsets == 3 ? 1U | 1U << kSecondOfThree[number] | 1U << kThirdOfThree[number] : 1;
  }
};

using Weights = std::array<int, 16>;
using EndPoints = std::array<glm::ivec4, 6>;

Weights readWeights(BitReader& bits, int indexBits, const Partition& partition) {
  const unsigned anchors = partition.anchorMask();
  Weights weights;
  for (unsigned i = 0; i < 16; ++i) {
    weights[i] = kWeights[indexBits - 2][bits.take(indexBits - static_cast<int>(anchors >> i & 1))];
  }
  return weights;
}

glm::ivec4 blend(const EndPoints& ends, unsigned subset, const glm::ivec4& weight) {
  return (ends[2 * subset] * (64 - weight) + ends[2 * subset + 1] * weight + 32) >> 6;
}

/// Table M. All but `subsets` count bits.
struct Bc7Mode {
  int subsets, partition, rotation, selector, colour, alpha, ownLowBit, sharedLowBit, index, index2;
};
constexpr std::array<Bc7Mode, 8> kBc7Modes{{
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0},
    {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
    {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
    {1, 0, 2, 1, 5, 6, 0, 0, 2, 3},
    {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0},
    {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
}};

EndPoints readBc7EndPoints(BitReader& bits, const Bc7Mode& mode) {
  const glm::ivec4 stored(mode.colour, mode.colour, mode.colour, mode.alpha);
  EndPoints ends{};
  for (int channel = 0; channel < 4; ++channel) {
    for (int i = 0; i < 2 * mode.subsets; ++i) ends[i][channel] = bits.take(stored[channel]);
  }
  const int lowBits = mode.ownLowBit + mode.sharedLowBit;
  const glm::ivec4 precision = stored + lowBits;
  int low = 0;
  for (int i = 0; i < 2 * mode.subsets; ++i) {
    if (mode.ownLowBit != 0 || i % 2 == 0) low = bits.take(lowBits);
    const glm::ivec4 top = (ends[i] << lowBits | low) << (8 - precision);
    ends[i] = top | top >> precision;
    if (mode.alpha == 0) ends[i].a = 255;
  }
  return ends;
}

void bc7Block(const std::uint8_t* in, Rgba8* out, std::size_t pixelsPerRow) {
  if (in[0] == 0) {  // a reserved mode, which Direct3D shows as transparent black
    for (unsigned row = 0; row < 4; ++row) std::fill_n(out + row * pixelsPerRow, 4, Rgba8(0));
    return;
  }
  const int number = std::countr_zero(in[0]);
  const Bc7Mode& mode = kBc7Modes[number];
  BitReader bits(in);
  bits.take(number + 1);
  const Partition partition{mode.subsets, bits.take(mode.partition)};
  const int rotation = bits.take(mode.rotation);
  const bool swapIndices = bits.take(mode.selector) != 0;
  const EndPoints ends = readBc7EndPoints(bits, mode);
  Weights colour = readWeights(bits, mode.index, partition);
  Weights alpha = mode.index2 != 0 ? readWeights(bits, mode.index2, partition) : colour;
  if (swapIndices) std::swap(colour, alpha);
  for (unsigned i = 0; i < 16; ++i) {
    Rgba8 pixel(blend(ends, partition.subsetOf(i), {colour[i], colour[i], colour[i], alpha[i]}));
    if (rotation != 0) std::swap(pixel.a, pixel[rotation - 1]);
    out[i / 4 * pixelsPerRow + i % 4] = pixel;
  }
}

/// Tables MF and F.
struct Bc6hMode {
  int number;
  int subsets;
  int precision;
  std::array<int, 3> deltaBits;  // equal to `precision` where end points are stored whole
  /// Runs of bits in file order, five characters each: the channel, the end point, the first and
  /// the last bit in hex, and a space.
  std::string_view layout;
};
constexpr std::array<Bc6hMode, 14> kBc6hModes{{
    {0,
     2,
     10,
     {5, 5, 5},
     "g244 b244 b344 r009 g009 b009 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 r304 "
     "b333"},
    {1,
     2,
     7,
     {6, 6, 6},
     "g255 g344 g355 r006 b300 b311 b244 g006 b255 b322 g244 b006 b333 b355 b344 r105 g203 g105 "
     "g303 b105 b203 r205 r305"},
    {2,
     2,
     11,
     {5, 4, 4},
     "r009 g009 b009 r104 r0AA g203 g103 g0AA b300 g303 b103 b0AA b311 b203 r204 b322 r304 b333"},
    {6,
     2,
     11,
     {4, 5, 4},
     "r009 g009 b009 r103 r0AA g344 g203 g104 g0AA g303 b103 b0AA b311 b203 r203 b300 b322 r303 "
     "g244 b333"},
    {10,
     2,
     11,
     {4, 4, 5},
     "r009 g009 b009 r103 r0AA b244 g203 g103 g0AA b300 g303 b104 b0AA b203 r203 b311 b322 r303 "
     "b344 b333"},
    {14,
     2,
     9,
     {5, 5, 5},
     "r008 b244 g008 g244 b008 b344 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 r304 "
     "b333"},
    {18,
     2,
     8,
     {6, 5, 5},
     "r007 g344 b244 g007 b322 g244 b007 b333 b344 r105 g203 g104 b300 g303 b104 b311 b203 r205 "
     "r305"},
    {22,
     2,
     8,
     {5, 6, 5},
     "r007 b300 b244 g007 g255 g244 b007 g355 b344 r104 g344 g203 g105 g303 b104 b311 b203 r204 "
     "b322 r304 b333"},
    {26,
     2,
     8,
     {5, 5, 6},
     "r007 b311 b244 g007 b255 g244 b007 b355 b344 r104 g344 g203 g104 b300 g303 b105 b203 r204 "
     "b322 r304 b333"},
    {30,
     2,
     6,
     {6, 6, 6},
     "r005 g344 b300 b311 b244 g005 g255 b255 b322 g244 b005 g355 b333 b355 b344 r105 g203 g105 "
     "g303 b105 b203 r205 r305"},
    {3, 1, 10, {10, 10, 10}, "r009 g009 b009 r109 g109 b109"},
    {7, 1, 11, {9, 9, 9}, "r009 g009 b009 r108 r0AA g108 g0AA b108 b0AA"},
    {11, 1, 12, {8, 8, 8}, "r009 g009 b009 r107 r0BA g107 g0BA b107 b0BA"},
    {15, 1, 16, {4, 4, 4}, "r009 g009 b009 r103 r0FA g103 g0FA b103 b0FA"},
}};

int signExtend(int value, int bits) {
  const int sign = 1 << (bits - 1);
  return ((value & (2 * sign - 1)) ^ sign) - sign;
}

int toSixteenBits(int value, int precision) {
  if (precision == 16 || value == 0) return value;
  const int size = std::abs(value);
  const bool isFull = size >= (1 << (precision - 1)) - 1;
  const int scaled = isFull ? 0x7FFF : ((size << 15) + 0x4000) >> (precision - 1);
  return value < 0 ? -scaled : scaled;
}

EndPoints readBc6hFields(BitReader& bits, std::string_view layout) {
  const auto fromHex = [](char digit) { return digit <= '9' ? digit - '0' : digit - 'A' + 10; };
  EndPoints ends{};
  for (std::size_t at = 0; at < layout.size(); at += 5) {
    const int channel = layout[at] == 'r' ? 0 : layout[at] == 'g' ? 1 : 2;
    int& field = ends[layout[at + 1] - '0'][channel];
    const int first = fromHex(layout[at + 2]);
    const int last = fromHex(layout[at + 3]);
    if (first <= last) {
      field |= bits.take(last - first + 1) << first;
    } else {
      for (int bit = first; bit >= last; --bit) field |= bits.take(1) << bit;
    }
  }
  return ends;
}

EndPoints readBc6hEndPoints(BitReader& bits, const Bc6hMode& mode) {
  const EndPoints fields = readBc6hFields(bits, mode.layout);
  const bool hasDeltas = mode.deltaBits[0] != mode.precision;
  EndPoints ends{};
  for (int i = 0; i < 2 * mode.subsets; ++i) {
    for (int channel = 0; channel < 3; ++channel) {
      int value = fields[i][channel];
      if (i > 0 && hasDeltas)
        value = fields[0][channel] + signExtend(value, mode.deltaBits[channel]);
      ends[i][channel] = toSixteenBits(signExtend(value, mode.precision), mode.precision);
    }
  }
  return ends;
}

}  // namespace

void decodeBc7(const std::uint8_t* in, std::size_t width, std::size_t height, Rgba8* out) {
  decodeBlocks<16, bc7Block>(in, width, height, out);
}

std::array<HalfColour, 16> decodeBc6hBlock(const std::uint8_t* in) {
  BitReader bits(in);
  const int number = bits.take((in[0] & 2) == 0 ? 2 : 5);
  // NOLINTNEXTLINE(readability-qualified-auto): MSVC's iterator is not a pointer
  const auto mode = std::find_if(kBc6hModes.begin(), kBc6hModes.end(),
                                 [&](const Bc6hMode& known) { return known.number == number; });
  std::array<HalfColour, 16> pixels{};
  if (mode == kBc6hModes.end()) return pixels;  // reserved modes are black
  const EndPoints ends = readBc6hEndPoints(bits, *mode);
  const Partition partition{mode->subsets, bits.take(mode->subsets == 2 ? 5 : 0)};
  const Weights weights = readWeights(bits, mode->subsets == 2 ? 3 : 4, partition);
  for (unsigned i = 0; i < 16; ++i) {
    const glm::ivec4 value = blend(ends, partition.subsetOf(i), glm::ivec4(weights[i]));
    for (int channel = 0; channel < 3; ++channel) {
      const int sign = value[channel] < 0 ? 0x8000 : 0;
      pixels[i][channel] = static_cast<std::uint16_t>(sign | std::abs(value[channel]) * 31 >> 5);
    }
  }
  return pixels;
}

}  // namespace bsp_to_glb::vtf
