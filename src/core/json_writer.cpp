#include "bsp_to_glb/core/json_writer.hpp"

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "bsp_to_glb/core/vector_instructions.hpp"

namespace bsp_to_glb {
namespace {

/// Small enough to stay in the processor's cache between one flush and the next.
constexpr std::size_t kPieceSize = 128 * kKiB;

bool isPlainAscii(std::string_view text) {
  unsigned special = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    special |= static_cast<unsigned>(byte < 0x20 || byte >= 0x80 || byte == '"' || byte == '\\');
  }
  return special == 0;
}

std::string quoted(std::string_view text, nlohmann::json::error_handler_t badBytes) {
  return nlohmann::json(text).dump(-1, ' ', false, badBytes);
}

constexpr std::string_view kBase64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Two digits for each 12 bits: collision sidecars are mostly base64.
constexpr auto kBase64Pairs = [] {
  std::array<std::array<char, 2>, 4096> pairs{};
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    pairs[i] = {kBase64Digits[i >> 6], kBase64Digits[i & 63]};
  }
  return pairs;
}();

#ifdef BSP_TO_GLB_X86
/// Twelve bytes at a time, by the method of Muła and Lemire, "Faster Base64 Encoding and Decoding
/// using AVX2 Instructions", 2018. Returns how many bytes it has done.
BSP_TO_GLB_SSSE3 std::size_t encodeDozens(ByteSpan bytes, char* out) {
  const __m128i spread = _mm_setr_epi8(1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10);
  // What to add to a value to get its digit: for capitals, small letters, ten numerals, + and /.
  const __m128i offsets =
      _mm_setr_epi8(65, 71, -4, -4, -4, -4, -4, -4, -4, -4, -4, -4, -19, -16, 0, 0);
  std::size_t done = 0;
  for (; done + 16 <= bytes.size(); done += 12, out += 16) {
    const __m128i words = _mm_shuffle_epi8(loadVector(&bytes[done]), spread);
    // The products are shifts, which move each six bits to a byte of their own.
    const __m128i values =
        _mm_or_si128(_mm_mulhi_epu16(_mm_and_si128(words, _mm_set1_epi32(0x0FC0FC00)),
                                     _mm_set1_epi32(0x04000040)),
                     _mm_mullo_epi16(_mm_and_si128(words, _mm_set1_epi32(0x003F03F0)),
                                     _mm_set1_epi32(0x01000010)));
    const __m128i kinds = _mm_sub_epi8(_mm_subs_epu8(values, _mm_set1_epi8(51)),
                                       _mm_cmpgt_epi8(values, _mm_set1_epi8(25)));
    storeVector(out, _mm_add_epi8(values, _mm_shuffle_epi8(offsets, kinds)));
  }
  return done;
}
#endif

char* encodeTriples(ByteSpan bytes, char* out) {
  std::size_t done = 0;
#ifdef BSP_TO_GLB_X86
  if (useSsse3()) done = encodeDozens(bytes, out);
#endif
  out += done / 3 * 4;
  for (std::size_t i = done; i < bytes.size(); i += 3, out += 4) {
    const unsigned bits = bytes[i] << 16 | bytes[i + 1] << 8 | bytes[i + 2];
    std::memcpy(out, kBase64Pairs[bits >> 12].data(), 2);
    std::memcpy(out + 2, kBase64Pairs[bits & 4095].data(), 2);
  }
  return out;
}

}  // namespace

std::string_view JsonWriter::text() const {
  if (next_ == buffer_.get()) return {};
  return {buffer_.get(), next_ - 1};
}

void JsonWriter::finish() {
  next_[-1] = '\n';
  sink_(asBytes(std::string_view(buffer_.get(), next_)));
  next_ = buffer_.get();
}

void JsonWriter::makeRoom(std::size_t size) {
  auto used = static_cast<std::size_t>(next_ - buffer_.get());
  if (sink_ && used > 1) {
    // The last byte stays: it may be a comma that a bracket will overwrite.
    sink_(asBytes(text()));
    buffer_[0] = next_[-1];
    next_ = buffer_.get() + 1;
    used = 1;
  }
  if (size <= static_cast<std::size_t>(end_ - next_)) return;
  const std::size_t capacity = std::max({kPieceSize, 4 * used, used + size});
  std::unique_ptr<char[]> larger(new char[capacity]);
  next_ = std::copy_n(buffer_.get(), used, larger.get());
  end_ = larger.get() + capacity;
  buffer_ = std::move(larger);
}

JsonWriter& JsonWriter::escapedKey(std::string_view name) {
  value(name);
  next_[-1] = ':';
  return *this;
}

void JsonWriter::value(std::string_view text) {
  if (!isPlainAscii(text)) {
    raw(quoted(text, nlohmann::json::error_handler_t::replace));
    return;
  }
  char* out = room(text.size() + 3);
  *out++ = '"';
  out = std::copy(text.begin(), text.end(), out);
  *out++ = '"';
  endValue(out);
}

void JsonWriter::value(float number) {
  if (!std::isfinite(number)) {
    null();
    return;
  }
  char* out = room(kLongestNumber);
  char* const limit = out + kLongestNumber;
  // Most of a map's numbers are whole. They keep a fraction, so that readers see a float.
  constexpr float kWholeRange = 1e9F;
  if (std::abs(number) < kWholeRange && static_cast<float>(static_cast<int>(number)) == number) {
    if (std::signbit(number)) *out++ = '-';
    const auto whole = static_cast<std::uint32_t>(std::abs(number));
    out = whole < kShortNumbers ? putShort(out, whole) : std::to_chars(out, limit, whole).ptr;
    *out++ = '.';
    *out++ = '0';
  } else {
    out = std::to_chars(out, limit, number).ptr;
  }
  endValue(out);
}

void JsonWriter::base64(ByteSpan bytes) {
  open('"');
  while (bytes.size() >= 3) {
    const std::size_t triples = std::min(bytes.size() / 3, kPieceSize / 16);
    next_ = encodeTriples(bytes.first(3 * triples), room(4 * triples));
    bytes = bytes.subspan(3 * triples);
  }
  char* out = room(6);
  if (!bytes.empty()) {
    std::array<std::uint8_t, 3> padded{};
    std::copy(bytes.begin(), bytes.end(), padded.begin());
    out = encodeTriples(padded, out);
    std::fill(out - (3 - bytes.size()), out, '=');
  }
  *out = '"';
  endValue(out + 1);
}

bool isUtf8(std::string_view text) {
  using Handler = nlohmann::json::error_handler_t;
  unsigned char bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return bits < 0x80 || quoted(text, Handler::replace) == quoted(text, Handler::ignore);
}

}  // namespace bsp_to_glb
