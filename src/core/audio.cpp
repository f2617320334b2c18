#include "bsp_to_glb/core/audio.hpp"

#include <vorbis/vorbisenc.h>

#include "bsp_to_glb/core/byte_writer.hpp"
#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb {
namespace {

class VorbisEncoder {
 public:
  explicit VorbisEncoder(const Audio& audio) : channels_(audio.channels) {
    constexpr float kQuality = 0.1F;
    vorbis_info_init(&info_);
    if (vorbis_encode_init_vbr(&info_, audio.channels, audio.framesPerSecond, kQuality) != 0) {
      vorbis_info_clear(&info_);
      fail(ErrorKind::Unsupported, "Vorbis has no mode for {} Hz", audio.framesPerSecond);
    }
    vorbis_analysis_init(&state_, &info_);
    vorbis_block_init(&state_, &block_);
    // Encoders draw this serial number at random. A fixed one keeps the bytes the same.
    ogg_stream_init(&stream_, 1);
  }
  VorbisEncoder(const VorbisEncoder&) = delete;
  VorbisEncoder& operator=(const VorbisEncoder&) = delete;
  ~VorbisEncoder() {
    ogg_stream_clear(&stream_);
    vorbis_block_clear(&block_);
    vorbis_dsp_clear(&state_);
    vorbis_info_clear(&info_);
  }

  void writeHeaders() {
    vorbis_comment comment{};
    std::array<ogg_packet, 3> headers{};
    vorbis_analysis_headerout(&state_, &comment, headers.data(), &headers[1], &headers[2]);
    for (ogg_packet& header : headers) ogg_stream_packetin(&stream_, &header);
    writePages(ogg_stream_flush);
  }

  /// No samples end the stream.
  void write(std::span<const std::int16_t> samples) {
    const int frames = static_cast<int>(samples.size() / channels_);
    float** channels = vorbis_analysis_buffer(&state_, frames);
    for (std::size_t i = 0; i < samples.size(); ++i)
      channels[i % channels_][i / channels_] = static_cast<float>(samples[i]) / 32'768;
    vorbis_analysis_wrote(&state_, frames);
    while (vorbis_analysis_blockout(&state_, &block_) == 1) {
      ogg_packet packet{};
      vorbis_analysis(&block_, &packet);
      ogg_stream_packetin(&stream_, &packet);
    }
    writePages(samples.empty() ? ogg_stream_flush : ogg_stream_pageout);
  }

  Bytes take() { return file_.take(); }

 private:
  void writePages(int (*nextPage)(ogg_stream_state*, ogg_page*)) {
    for (ogg_page page{}; nextPage(&stream_, &page) != 0;) {
      file_.append({page.header, static_cast<std::size_t>(page.header_len)});
      file_.append({page.body, static_cast<std::size_t>(page.body_len)});
    }
  }

  std::size_t channels_;
  vorbis_info info_{};
  vorbis_dsp_state state_{};
  vorbis_block block_{};
  ogg_stream_state stream_{};
  ByteWriter file_;
};

}  // namespace

Bytes encodeWav(const Audio& audio) {
  const auto u32 = [](std::size_t value) { return static_cast<std::uint32_t>(value); };
  constexpr std::uint16_t kPcm = 1;
  constexpr std::uint16_t kBits = 16;
  const auto frameBytes = static_cast<std::uint16_t>(2 * audio.channels);
  ByteWriter file;
  file.text("RIFF").zeros(4).text("WAVEfmt ").put(u32(16), kPcm, audio.channels);
  file.put(audio.framesPerSecond, audio.framesPerSecond * frameBytes, frameBytes, kBits);
  file.text("data").put(u32(2 * audio.samples.size())).append(asBytes(audio.samples));
  if (audio.loop) {
    file.text("smpl").put(u32(60)).zeros(28).put(u32(1)).zeros(12);
    file.put(u32(audio.loop->start), u32(audio.loop->end - 1)).zeros(8);
  }
  file.set(4, u32(file.size() - 8));
  return file.take();
}

Bytes encodeVorbis(const Audio& audio) {
  const std::size_t samplesAtOnce = std::size_t{4096} * audio.channels;
  VorbisEncoder encoder(audio);
  encoder.writeHeaders();
  for (std::size_t at = 0; at < audio.samples.size(); at += samplesAtOnce) {
    encoder.write(
        std::span(audio.samples).subspan(at, std::min(samplesAtOnce, audio.samples.size() - at)));
  }
  encoder.write({});
  return encoder.take();
}

}  // namespace bsp_to_glb
