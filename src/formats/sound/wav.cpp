#include "bsp_to_glb/formats/sound/wav.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/limits.hpp"

namespace bsp_to_glb::sound {
namespace {

constexpr std::uint16_t kPcm = 1;
constexpr std::uint16_t kAdpcm = 2;
constexpr std::uint16_t kExtensible = 0xFFFE;

/// The first chunk of that name, as far as the file holds it. Empty if there is none.
ByteView findWavChunk(const ByteView& file, std::string_view name) {
  for (std::size_t at = 12; file.holds(at, 8);) {
    const std::size_t size = std::min<std::size_t>(file.u32(at + 4), file.size() - at - 8);
    if (file.from(at).startsWith(name)) return file.slice(at + 8, size);
    at += 8 + size + size % 2;
  }
  return {"WAV", {}};
}

void readPcm(const ByteView& format, const ByteView& data, Audio& audio) {
  const std::uint16_t bits = format.u16(14);
  if (bits == 0 || bits > 32 || bits % 8 != 0)
    fail(ErrorKind::Unsupported, "it has samples of {} bits", bits);
  const std::size_t width = bits / 8;
  const std::size_t count = data.size() / width / audio.channels * audio.channels;
  requireAtMost(count, limits::kSoundSamples, "samples");
  audio.samples.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    // Only samples of one byte are unsigned.
    audio.samples[i] = width == 1 ? static_cast<std::int16_t>((data.u8(i) - 128) * 256)
                                  : data.i16(width * i + width - 2);
  }
}

/// One channel within one block of Microsoft ADPCM.
class AdpcmChannel {
 public:
  AdpcmChannel() = default;
  AdpcmChannel(const ByteView& format, const ByteView& block, std::size_t channel,
               std::size_t channels)
      : delta_(block.i16(channels + 2 * channel)),
        last_(block.i16(3 * channels + 2 * channel)),
        beforeLast_(block.i16(5 * channels + 2 * channel)) {
    const ByteView weights = format.slice(22 + std::size_t{4} * block.u8(channel), 4);
    lastWeight_ = weights.i16(0);
    beforeLastWeight_ = weights.i16(2);
  }

  std::int16_t last() const { return static_cast<std::int16_t>(last_); }
  std::int16_t beforeLast() const { return static_cast<std::int16_t>(beforeLast_); }

  std::int16_t next(unsigned nibble) {
    constexpr std::array kSteps{230, 230, 230, 230, 307, 409, 512, 614,
                                768, 614, 512, 409, 307, 230, 230, 230};
    // Noise can triple the delta at each step, and must not overflow it.
    constexpr std::int64_t kLargestDelta = 1 << 24;
    const std::int64_t predicted = (last_ * lastWeight_ + beforeLast_ * beforeLastWeight_) >> 8;
    const int error = static_cast<int>(nibble) - (nibble < 8 ? 0 : 16);
    beforeLast_ = last_;
    last_ = std::clamp<std::int64_t>(predicted + error * delta_, INT16_MIN, INT16_MAX);
    delta_ = std::clamp<std::int64_t>(delta_ * kSteps[nibble] >> 8, 16, kLargestDelta);
    return last();
  }

 private:
  std::int64_t delta_ = 0;
  std::int64_t last_ = 0;
  std::int64_t beforeLast_ = 0;
  std::int64_t lastWeight_ = 0;
  std::int64_t beforeLastWeight_ = 0;
};

void readAdpcm(const ByteView& format, const ByteView& data, Audio& audio) {
  const std::size_t channels = audio.channels;
  const std::size_t headerSize = 7 * channels;
  const std::size_t blockSize = format.u16(12);
  if (blockSize < headerSize) fail("its blocks have {} bytes", blockSize);
  requireAtMost(2 * data.size(), limits::kSoundSamples, "samples");
  for (std::size_t at = 0; data.holds(at, headerSize); at += blockSize) {
    const ByteView block = data.slice(at, std::min(blockSize, data.size() - at));
    std::array<AdpcmChannel, 2> states;
    for (std::size_t i = 0; i < channels; ++i) states[i] = {format, block, i, channels};
    for (std::size_t i = 0; i < channels; ++i) audio.samples.push_back(states[i].beforeLast());
    for (std::size_t i = 0; i < channels; ++i) audio.samples.push_back(states[i].last());
    for (const std::uint8_t pair : block.from(headerSize).bytes()) {
      audio.samples.push_back(states[0].next(pair >> 4));
      audio.samples.push_back(states[channels - 1].next(pair & 15));
    }
  }
}

/// A cue point starts a loop that runs to the end. A sampler's loop has an end of its own.
std::optional<Audio::Loop> readWavLoop(const ByteView& file, std::size_t frames) {
  const ByteView cue = findWavChunk(file, "cue ");
  const ByteView sampler = findWavChunk(file, "smpl");
  std::optional<Audio::Loop> loop;
  if (cue.holds(24, 4) && cue.u32(0) != 0) {
    loop = {.start = cue.u32(24), .end = frames};
  } else if (sampler.holds(48, 4) && sampler.u32(28) != 0) {
    loop = {.start = sampler.u32(44), .end = std::min(std::size_t{sampler.u32(48)} + 1, frames)};
  }
  if (loop && loop->start + 1 >= loop->end) loop = {.start = 0, .end = frames};
  return loop;
}

}  // namespace

bool isWav(ByteSpan file) {
  return asText(file).starts_with("RIFF") && file.size() >= 12 &&
         asText(file).substr(8, 4) == "WAVE";
}

bool isMp3(ByteSpan file) {
  // Some encoders pad the start with zeros.
  const std::size_t first = std::min(asText(file).find_first_not_of('\0'), file.size());
  const ByteSpan rest = file.subspan(first);
  return asText(rest).starts_with("ID3") ||
         (rest.size() >= 4 && rest[0] == 0xFF && rest[1] >= 0xE0);
}

Audio readWav(ByteSpan bytes) {
  if (!isWav(bytes)) fail(ErrorKind::Unsupported, "it is not a WAV or MP3 file");
  const ByteView file("WAV", bytes);
  const ByteView format = findWavChunk(file, "fmt ");
  if (format.size() < 16) fail("it does not state its format");
  Audio audio{.framesPerSecond = format.u32(4), .channels = format.u16(2)};
  if (audio.channels < 1 || audio.channels > 2)
    fail(ErrorKind::Unsupported, "it has {} channels", audio.channels);
  if (audio.framesPerSecond < 4000 || audio.framesPerSecond > 192'000)
    fail(ErrorKind::Unsupported, "it has {} frames a second", audio.framesPerSecond);

  const std::uint16_t encoding = format.u16(format.u16(0) == kExtensible ? 24 : 0);
  if (encoding != kPcm && encoding != kAdpcm)
    fail(ErrorKind::Unsupported, "its encoding is {}, and not PCM or Microsoft ADPCM", encoding);
  (encoding == kPcm ? readPcm : readAdpcm)(format, findWavChunk(file, "data"), audio);
  if (audio.samples.empty()) fail("it has no samples");
  audio.loop = readWavLoop(file, audio.frames());
  return audio;
}

}  // namespace bsp_to_glb::sound
