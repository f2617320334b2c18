#include "bsp_to_glb/core/json_writer.hpp"

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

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

char* encodeTriples(ByteSpan bytes, char* out) {
  for (std::size_t i = 0; i < bytes.size(); i += 3, out += 4) {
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
    out = std::to_chars(out, limit, static_cast<unsigned>(std::abs(number))).ptr;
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
